"""Whether a message is about a topic that somebody has named."""

from collections.abc import Sequence

from domain.dictionary import is_english
from domain.terms import TopicWord, terms_in, topic_words

# The most words that a message may have and still be about a topic of one word. The key says whether that
# word is a name, and whether the history has an answer too.
_MOST_WORDS = {(False, True): 2, (False, False): 4, (True, True): 6, (True, False): 20}


def is_about(topic: str, words: Sequence[TopicWord], has_another_answer: bool) -> bool:
    """One everyday word in common is chance, unless the message has little else.

    `words` are the message's, or for a long one its first line's.
    """
    own, asked = topic_words(topic), terms_in(" ".join(word.written for word in words))
    shared = [word for word in own if word.is_in(asked)]
    if not shared:
        return False
    names = [word for word in own if word.written.isupper() or not is_english(word.written.lower())]
    if len(shared) < len(own):
        # "The VPN" asks about the office VPN, and "the office" does not.
        return (
            bool(names)
            and set(names) <= set(shared)
            and (len(words) <= len(shared) or not has_another_answer)
        )
    if len(own) > 1:
        return True
    return len(words) <= _MOST_WORDS[bool(names), has_another_answer]


def is_in_path(topic: str, path: str) -> bool:
    words, terms = topic_words(topic), terms_in(path)
    return bool(words) and all(word.is_in(terms) for word in words)
