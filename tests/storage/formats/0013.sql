-- Everybody here is invented.
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num) );
CREATE TABLE allowed_channels ( channel_id TEXT NOT NULL, PRIMARY KEY (channel_id) );
CREATE TABLE audit ( id INTEGER NOT NULL, at INTEGER NOT NULL, actor TEXT NOT NULL, action TEXT NOT NULL, PRIMARY KEY (id) );
CREATE TABLE cards ( page_id INTEGER NOT NULL, repo_key TEXT NOT NULL, repo TEXT NOT NULL, first TEXT NOT NULL, last TEXT NOT NULL, commits INTEGER NOT NULL, active BOOLEAN NOT NULL, repository_id INTEGER, PRIMARY KEY (page_id, repo_key) );
CREATE TABLE changes ( path_id INTEGER NOT NULL, commit_id INTEGER NOT NULL, lines INTEGER NOT NULL, created BOOLEAN NOT NULL, PRIMARY KEY (path_id, commit_id) ) WITHOUT ROWID;
CREATE INDEX changes_by_commit ON changes (commit_id);
CREATE TABLE co_authors ( commit_id INTEGER NOT NULL, identity_id INTEGER NOT NULL, PRIMARY KEY (commit_id, identity_id) ) WITHOUT ROWID;
CREATE INDEX co_authors_by_identity ON co_authors (identity_id);
CREATE TABLE commits ( id INTEGER NOT NULL, history_id INTEGER NOT NULL, author_id INTEGER NOT NULL, at INTEGER NOT NULL, substance FLOAT NOT NULL, files INTEGER NOT NULL, lines INTEGER NOT NULL, kind INTEGER NOT NULL, assisted BOOLEAN NOT NULL, sha TEXT NOT NULL, subject TEXT NOT NULL, area TEXT NOT NULL, languages TEXT NOT NULL, skills TEXT NOT NULL, change_key INTEGER, PRIMARY KEY (id) );
CREATE INDEX commits_by_author ON commits (history_id, author_id, at, id);
CREATE INDEX commits_by_time ON commits (history_id, at, author_id, id);
CREATE TABLE corrections ( id INTEGER NOT NULL, action TEXT NOT NULL, identities JSON NOT NULL, others JSON NOT NULL, PRIMARY KEY (id) );
CREATE TABLE counters ( name TEXT NOT NULL, value INTEGER NOT NULL, PRIMARY KEY (name) );
CREATE TABLE deliveries ( channel_id TEXT NOT NULL, month TEXT NOT NULL, posted INTEGER NOT NULL, in_doubt BOOLEAN NOT NULL, thread_ts TEXT, attempts INTEGER NOT NULL, send_after INTEGER NOT NULL, sent_at INTEGER, error TEXT, begun_at INTEGER NOT NULL, PRIMARY KEY (channel_id, month) );
CREATE TABLE doubts ( first INTEGER NOT NULL, second INTEGER NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (first, second) );
CREATE TABLE forgotten_marks ( mark TEXT NOT NULL, person_id INTEGER NOT NULL, PRIMARY KEY (mark) );
CREATE TABLE hash_key ( salt TEXT NOT NULL, PRIMARY KEY (salt) );
CREATE TABLE job_watchers ( job_id INTEGER NOT NULL, user_id TEXT NOT NULL, response_url TEXT, asked_at INTEGER NOT NULL, PRIMARY KEY (job_id, user_id) );
CREATE TABLE jobs ( id INTEGER NOT NULL, kind TEXT NOT NULL, payload JSON NOT NULL, pending_key TEXT, attempts INTEGER NOT NULL, run_after INTEGER NOT NULL, progress TEXT NOT NULL, ended_at INTEGER, error TEXT, PRIMARY KEY (id), UNIQUE (pending_key) );
CREATE TABLE leases ( name TEXT NOT NULL, holder TEXT NOT NULL, until INTEGER NOT NULL, PRIMARY KEY (name) );
CREATE TABLE links ( user_id TEXT NOT NULL, identity_id INTEGER NOT NULL, confirmed BOOLEAN NOT NULL, PRIMARY KEY (user_id, identity_id) );
CREATE TABLE members ( user_id TEXT NOT NULL, email TEXT NOT NULL, deactivated BOOLEAN NOT NULL, standing TEXT NOT NULL, checked_at INTEGER NOT NULL, utc_offset INTEGER, PRIMARY KEY (user_id) );
CREATE TABLE notices ( id INTEGER NOT NULL, user_id TEXT NOT NULL, message JSON NOT NULL, response_url TEXT, attempts INTEGER NOT NULL, send_after INTEGER NOT NULL, PRIMARY KEY (id) );
CREATE TABLE opt_outs ( user_id TEXT NOT NULL, identity_id INTEGER NOT NULL, PRIMARY KEY (user_id, identity_id) );
CREATE TABLE page_texts ( page_id INTEGER NOT NULL, parsed TEXT NOT NULL, raw TEXT NOT NULL, PRIMARY KEY (page_id) );
CREATE TABLE paths ( id INTEGER NOT NULL, path TEXT NOT NULL, basename TEXT NOT NULL, present BOOLEAN NOT NULL, authored BOOLEAN NOT NULL, moved_to INTEGER, ended_at INTEGER, submodule TEXT, edits_to_adopt INTEGER, PRIMARY KEY (id) );
CREATE INDEX ix_paths_basename ON paths (basename);
CREATE INDEX ix_paths_path ON paths (path);
CREATE TABLE people ( id INTEGER NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, PRIMARY KEY (id) );
CREATE TABLE seen_events ( event_id TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (event_id) );
CREATE TABLE sightings ( history_id INTEGER NOT NULL, identity_id INTEGER NOT NULL, first_at INTEGER NOT NULL, last_at INTEGER NOT NULL, commits INTEGER NOT NULL, mapped_name TEXT, mapped_email TEXT, PRIMARY KEY (history_id, identity_id) ) WITHOUT ROWID;
CREATE INDEX sightings_by_identity ON sightings (identity_id);
CREATE TABLE sources ( id INTEGER NOT NULL, kind TEXT NOT NULL, location TEXT NOT NULL, repo TEXT, confined BOOLEAN NOT NULL, checked_at INTEGER, succeeded_at INTEGER, failures INTEGER NOT NULL, error TEXT, alerted BOOLEAN NOT NULL, PRIMARY KEY (id), UNIQUE (location) );
CREATE TABLE subscriptions ( channel_id TEXT NOT NULL, subscriber TEXT NOT NULL, scopes JSON NOT NULL, excluded JSON NOT NULL, day INTEGER NOT NULL, hour INTEGER NOT NULL, timezone TEXT NOT NULL, next_month TEXT NOT NULL, paused TEXT, every TEXT DEFAULT 'month' NOT NULL, path TEXT DEFAULT '' NOT NULL, team TEXT DEFAULT '' NOT NULL, PRIMARY KEY (channel_id) );
CREATE TABLE tags ( history_id INTEGER NOT NULL, name TEXT NOT NULL, reach JSON NOT NULL, on_branch BOOLEAN NOT NULL, at INTEGER, PRIMARY KEY (history_id, name) );
CREATE VIRTUAL TABLE commit_search USING fts5(terms, tokenize=ascii, detail=none, columnsize=0);
CREATE VIRTUAL TABLE page_search USING fts5(terms, tokenize=ascii, detail=none, columnsize=0);
CREATE TABLE repositories ( id INTEGER NOT NULL, host TEXT NOT NULL, full_path TEXT NOT NULL, PRIMARY KEY (id) );
CREATE TABLE "identities" ( id INTEGER NOT NULL, fingerprint TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL, forgotten BOOLEAN NOT NULL, person_id INTEGER, reason TEXT NOT NULL, origin TEXT DEFAULT 'git' NOT NULL, PRIMARY KEY (id), UNIQUE (fingerprint) );
CREATE TABLE "histories" ( id INTEGER NOT NULL, source_id INTEGER NOT NULL, location TEXT NOT NULL, repo TEXT NOT NULL, web_url TEXT, live BOOLEAN NOT NULL, head TEXT NOT NULL, end_id INTEGER NOT NULL, first_at INTEGER NOT NULL, last_at INTEGER NOT NULL, merges INTEGER NOT NULL, shallow BOOLEAN NOT NULL, rules_digest TEXT NOT NULL, tags_digest TEXT NOT NULL, mailmap_digest TEXT NOT NULL, codeowners TEXT NOT NULL, host TEXT DEFAULT ('') NOT NULL, full_path TEXT DEFAULT ('') NOT NULL, repository_id INTEGER, branch TEXT DEFAULT '' NOT NULL, files_digest TEXT DEFAULT '' NOT NULL, PRIMARY KEY (id) );
CREATE TABLE "pages" ( id INTEGER NOT NULL, source_id INTEGER NOT NULL, identity_id INTEGER NOT NULL, live BOOLEAN NOT NULL, parser_version INTEGER NOT NULL, file TEXT NOT NULL, file_digest TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (id) );
CREATE INDEX ix_pages_source_id ON pages (source_id);
CREATE TABLE "page_months" ( page_id INTEGER NOT NULL, month TEXT NOT NULL, repo_key TEXT NOT NULL, commits INTEGER NOT NULL, PRIMARY KEY (page_id, month) );
CREATE TABLE reverts ( commit_id INTEGER NOT NULL, reverted_id INTEGER NOT NULL, PRIMARY KEY (commit_id, reverted_id) ) WITHOUT ROWID;
CREATE TABLE unanswered ( event_id TEXT NOT NULL, event JSON NOT NULL, received_at INTEGER NOT NULL, send_after INTEGER NOT NULL, in_doubt BOOLEAN NOT NULL, message JSON, PRIMARY KEY (event_id) );
CREATE TABLE explanations ( commit_id INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (commit_id) );
CREATE TABLE summaries ( "key" TEXT NOT NULL, repository_id INTEGER NOT NULL, model TEXT NOT NULL, text TEXT, PRIMARY KEY ("key") );
CREATE TABLE organizations ( id INTEGER NOT NULL, forge TEXT NOT NULL, url TEXT NOT NULL, login TEXT NOT NULL, selection JSON NOT NULL, checked_at INTEGER, succeeded_at INTEGER, failures INTEGER NOT NULL, error TEXT, alerts JSON NOT NULL, members JSON NOT NULL, owners JSON NOT NULL, staff_at INTEGER NOT NULL, quota JSON NOT NULL, missing JSON NOT NULL, page_sizes JSON DEFAULT '{}' NOT NULL, PRIMARY KEY (id) );
CREATE TABLE forge_repos ( source_id INTEGER NOT NULL, organization_id INTEGER, forge_id INTEGER NOT NULL, handle TEXT NOT NULL, host TEXT NOT NULL, full_path TEXT NOT NULL, web_url TEXT NOT NULL, visibility TEXT NOT NULL, repository_id INTEGER, former_paths JSON NOT NULL, was_plain BOOLEAN NOT NULL, pushed_at INTEGER NOT NULL, version TEXT NOT NULL, read_version TEXT NOT NULL, pull_count INTEGER, pulls_updated_at INTEGER NOT NULL, pulls_read_until INTEGER NOT NULL, pulls_cursor TEXT, pulls_goal INTEGER NOT NULL, listed_at INTEGER NOT NULL, authors_until INTEGER NOT NULL, readers JSON NOT NULL, has_all_members BOOLEAN NOT NULL, readers_at INTEGER NOT NULL, reader_teams JSON DEFAULT '[]' NOT NULL, PRIMARY KEY (source_id) );
CREATE TABLE teams ( organization_id INTEGER NOT NULL, slug TEXT NOT NULL, title TEXT NOT NULL, is_secret BOOLEAN NOT NULL, members JSON NOT NULL, PRIMARY KEY (organization_id, slug) );
CREATE TABLE accounts ( id INTEGER NOT NULL, url TEXT NOT NULL, forge_id INTEGER NOT NULL, login TEXT NOT NULL, login_mark TEXT NOT NULL, PRIMARY KEY (id) );
CREATE INDEX accounts_by_login ON accounts (login_mark);
CREATE TABLE account_addresses ( account_id INTEGER NOT NULL, organization_id INTEGER NOT NULL, mark TEXT NOT NULL, email TEXT NOT NULL, PRIMARY KEY (account_id, organization_id, mark) );
CREATE INDEX account_addresses_by_mark ON account_addresses (mark);
CREATE TABLE ties ( user_id TEXT NOT NULL, account_id INTEGER NOT NULL, PRIMARY KEY (user_id, account_id) );
CREATE TABLE pulls ( id INTEGER NOT NULL, author_id INTEGER, title TEXT NOT NULL, labels JSON NOT NULL, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL, merged_at INTEGER, merge_sha TEXT, base TEXT NOT NULL, commits JSON NOT NULL, files JSON NOT NULL, asked JSON NOT NULL, asked_teams JSON NOT NULL, PRIMARY KEY (id) );
CREATE INDEX pulls_by_merge ON pulls (merged_at);
CREATE TABLE pull_reviews ( pull_id INTEGER NOT NULL, account_id INTEGER NOT NULL, at INTEGER NOT NULL, approves BOOLEAN NOT NULL, PRIMARY KEY (pull_id, account_id) ) WITHOUT ROWID;
CREATE INDEX pull_reviews_by_account ON pull_reviews (account_id);
CREATE INDEX pull_reviews_by_time ON pull_reviews (at);
CREATE TABLE pull_commits ( commit_id INTEGER NOT NULL, pull_id INTEGER NOT NULL, PRIMARY KEY (commit_id) );
CREATE INDEX pull_commits_by_pull ON pull_commits (pull_id);
CREATE TABLE reviews ( commit_id INTEGER NOT NULL, identity_id INTEGER NOT NULL, PRIMARY KEY (commit_id, identity_id) ) WITHOUT ROWID;
CREATE INDEX reviews_by_identity ON reviews (identity_id);
CREATE TABLE restrictions ( repository_id INTEGER NOT NULL, user_id TEXT NOT NULL, full_name TEXT NOT NULL, PRIMARY KEY (repository_id, user_id) );
CREATE TABLE channel_repos ( channel_id TEXT NOT NULL, repository_id INTEGER NOT NULL, PRIMARY KEY (channel_id, repository_id) );
CREATE TABLE tokens ( name TEXT NOT NULL, digest TEXT NOT NULL, user_id TEXT, created_at INTEGER NOT NULL, PRIMARY KEY (name), UNIQUE (digest) );
CREATE TABLE restricted_commits ( repository_id INTEGER NOT NULL, sha TEXT NOT NULL, PRIMARY KEY (repository_id, sha) );
CREATE TABLE commit_words ( commit_id INTEGER NOT NULL, terms TEXT NOT NULL, PRIMARY KEY (commit_id) );
CREATE TABLE merges ( commit_id INTEGER NOT NULL, identity_id INTEGER NOT NULL, sha TEXT NOT NULL, title TEXT NOT NULL, PRIMARY KEY (commit_id) );
CREATE TABLE segments ( id INTEGER NOT NULL, history_id INTEGER NOT NULL, kind INTEGER NOT NULL, start_id INTEGER NOT NULL, bucket_bits INTEGER NOT NULL, documents BLOB NOT NULL, vocabulary BLOB NOT NULL, names BLOB NOT NULL, PRIMARY KEY (id) );
CREATE INDEX segments_by_history ON segments (history_id, kind, start_id, bucket_bits, id);
CREATE TABLE buckets ( id INTEGER NOT NULL, postings BLOB NOT NULL, PRIMARY KEY (id) );
CREATE TABLE work ( history_id INTEGER NOT NULL, path TEXT NOT NULL, records BLOB NOT NULL, PRIMARY KEY (history_id, path) );
CREATE TABLE derivations ( history_id INTEGER NOT NULL, basis TEXT NOT NULL, valid_until INTEGER NOT NULL, serial INTEGER NOT NULL, PRIMARY KEY (history_id) );
CREATE TABLE areas ( history_id INTEGER NOT NULL, position INTEGER NOT NULL, "key" TEXT NOT NULL, name TEXT NOT NULL, paths JSON NOT NULL, parent INTEGER, records BLOB NOT NULL, PRIMARY KEY (history_id, position) );
CREATE TABLE activity ( history_id INTEGER NOT NULL, identity_id INTEGER NOT NULL, last_at INTEGER NOT NULL, labels JSON NOT NULL, records BLOB NOT NULL, PRIMARY KEY (history_id, identity_id) );
CREATE INDEX activity_by_identity ON activity (identity_id, history_id, last_at);
CREATE TABLE headlines ( commit_id INTEGER NOT NULL, text TEXT NOT NULL, kind INTEGER, PRIMARY KEY (commit_id) );
CREATE TABLE timeline ( history_id INTEGER NOT NULL, month TEXT NOT NULL, records BLOB NOT NULL, PRIMARY KEY (history_id, month) );
CREATE TABLE releases ( history_id INTEGER NOT NULL, name TEXT NOT NULL, at INTEGER NOT NULL, commit_id INTEGER NOT NULL, size FLOAT NOT NULL, is_tag BOOLEAN NOT NULL, PRIMARY KEY (history_id, name) );
CREATE TABLE release_notes ( history_id INTEGER NOT NULL, "key" INTEGER NOT NULL, origin TEXT NOT NULL, release TEXT NOT NULL, kind INTEGER, text TEXT NOT NULL, citations TEXT NOT NULL, PRIMARY KEY (history_id, "key") );
CREATE INDEX release_notes_by_release ON release_notes (history_id, release);
CREATE TABLE assignments ( id INTEGER NOT NULL, role TEXT NOT NULL, user_id TEXT, identity_id INTEGER, name TEXT NOT NULL, repository_id INTEGER, repo TEXT NOT NULL, paths JSON NOT NULL, topic TEXT NOT NULL, by_user_id TEXT, by_name TEXT NOT NULL, PRIMARY KEY (id) );
CREATE TABLE absences ( user_id TEXT NOT NULL, source TEXT NOT NULL, until INTEGER NOT NULL, is_over BOOLEAN NOT NULL, PRIMARY KEY (user_id, source) );
CREATE TABLE usage_counts ( day INTEGER NOT NULL, event TEXT NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (day, event) );
CREATE TABLE usage_marks ( mark TEXT NOT NULL, event TEXT NOT NULL, day INTEGER NOT NULL, PRIMARY KEY (mark) );
CREATE TABLE reported_questions ( mark TEXT NOT NULL, day INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (mark) );
CREATE TABLE sign_ins ( user_id TEXT NOT NULL, device_code TEXT NOT NULL, pause INTEGER NOT NULL, poll_at INTEGER NOT NULL, expires_at INTEGER NOT NULL, response_url TEXT, PRIMARY KEY (user_id) );
CREATE TABLE lexicons ( id INTEGER NOT NULL, bucket_bits INTEGER NOT NULL, members BLOB NOT NULL, PRIMARY KEY (id) );
INSERT INTO alembic_version ("version_num") VALUES ('0013');
INSERT INTO allowed_channels ("channel_id") VALUES ('CSHARED');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (1, 1748131200, 'UADMIN', 'connect github orbit');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (2, 1748131200, 'UADMIN', 'account U1 to id:11');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (3, 1748131200, 'UADMIN', 'allow C1 orbit/probe');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (4, 1748131200, 'UADMIN', 'restrict acme/station U1 UADMIN');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (5, 1748131200, 'UADMIN', 'restrict vault UADMIN');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (6, 1748131200, 'UADMIN', 'assign (correction #1)');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (7, 1748131200, 'UADMIN', 'merge (correction #2)');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (8, 1748131200, 'UADMIN', 'forget id:4');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (9, 1748131200, 'UADMIN', 'allow CSHARED');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (10, 1748768400, 'UADMIN', 'reingest');
INSERT INTO cards ("page_id", "repo_key", "repo", "first", "last", "commits", "active", "repository_id") VALUES (1, 'acme/station', 'acme/station', '2025-05', '2025-05', 3, 1, 2);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554432, 33554432, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554433, 33554432, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554434, 33554432, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554435, 33554433, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554436, 33554433, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554436, 33554435, 10, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554436, 33554436, 10, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554436, 33554438, 10, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554437, 33554433, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554438, 33554434, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554439, 33554434, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554439, 33554437, 10, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554440, 33554439, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554441, 33554440, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554441, 33554441, 10, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554441, 33554442, 10, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554442, 33554443, 1, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554442, 33554445, 1, 0);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554443, 33554444, 2, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554444, 33554446, 5, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (33554445, 33554447, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (67108864, 67108864, 10, 1);
INSERT INTO changes ("path_id", "commit_id", "lines", "created") VALUES (100663296, 100663296, 10, 1);
INSERT INTO co_authors ("commit_id", "identity_id") VALUES (33554440, 3);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554432, 1, 4, 1644494401, 1.0, 3, 30, 1, 0, '9341ba1d6bfe0e41906eb7273c2db2dfcccbe06b', '', 'guidance', 'C', '', 9122116262293198899);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554433, 1, 1, 1741176002, 1.0, 3, 30, 1, 0, 'be58a7095108a5ffcbfb36c485269f01b8f7ef4a', 'Add the fuel pump driver', 'engine', 'C', '', 6584091307045703061);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554434, 1, 2, 1743595203, 1.0, 2, 20, 1, 0, '7404e1b9c2546693ce67157295073b7552fa44c2', 'feat: send telemetry packets', 'telemetry', 'Python', '', 8067964829411044636);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554435, 1, 1, 1745150404, 1.0, 1, 10, 2, 0, '0f201be419c6a4f61207f7aa0017008521a99297', 'Fix pump cavitation', 'engine', 'C', '', 8321802353027883403);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554436, 1, 1, 1746273605, 1.0, 1, 10, 1, 0, '91c936522ca96c58be01bc00ccd2cc1c57163172', 'Add a second pump stage', 'engine', 'C', '', 2702762463719104907);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554437, 1, 2, 1746792006, 1.0, 1, 10, 2, 0, 'bfc30b1a07e6cf14fbb76193bdf566c7a384d9d9', 'fix: dropped telemetry frames', 'telemetry', 'Python', '', 7335863430543284851);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554438, 1, 3, 1747051207, 1.0, 1, 10, 2, 0, '12f962f777d8e011cd2fc031df5e337f70803b21', 'Log the pump pressure', 'engine', 'C', '', 5025232496006832523);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554439, 1, 8, 1747742408, 1.0, 1, 10, 0, 0, '9130ab8026d069efc04494ed42d0cd1d6644014c', 'Update dependency pyserial', '', '', '', 1811822754358842073);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554440, 1, 9, 1747828809, 1.0, 1, 10, 2, 0, '95ba1059a4da490c2229d4edb1038c772e8c0c0e', 'Tune the pump', '', 'C', '', 7896104831213133408);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554441, 1, 5, 1747915210, 1.0, 1, 10, 0, 0, '53d65505f4e26208ab1d0adb8808da3366ccf7d2', 'Change something', '', 'C', '', 3250625158153443757);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554442, 1, 6, 1747915211, 1.0, 1, 10, 0, 0, 'dea44ad9ae741aaf722db91a9956b86271445cb9', 'Change something', '', 'C', '', 4914246173909260717);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554443, 1, 3, 1748001612, 1.0, 1, 1, 0, 0, '210de7dbff1c31574387ceac6d40b8e5771c6f45', 'Add a siren', '', 'C', '', 285794622591596013);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554444, 1, 3, 1748001613, 1.0, 1, 2, 0, 0, '386b0b0cd2df7f528a1c4673c82cda703c9082ff', 'Add a horn', '', 'Python', '', 5590827296952369608);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554445, 1, 3, 1748088014, 0.01, 1, 1, 0, 0, '14e9e6a47bbd5ee61dbf229ea18df06e4fed4958', 'Revert "Add a siren"', '', '', '', 490537405303111086);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554446, 1, 3, 1748088015, 1.0, 1, 5, 0, 0, 'e31c277b8dbb55e7c21c3c4d529a94c7a3667adb', 'Develop (#6)', '', 'Markdown', 'Documentation', 627451909295078697);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554447, 1, 3, 1748088016, 1.0, 1, 10, 0, 0, 'a006fff045ab1702524e5691da0a5ae85a2e1e0d', 'Polish the horn', '', 'C', '', 6616139857522976697);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (67108864, 2, 1, 1746187201, 1.0, 1, 10, 0, 0, '134ad1f099dcc642213736a3f9a963d00f232c69', 'Focus the lens', '', 'C', '', 7146991013033800367);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (100663296, 3, 1, 1704456001, 1.0, 1, 10, 0, 0, '0daf82364202810eef68c273eaed49ceb8bed74b', 'Lock the vault', '', 'C', '', 6938466032883654154);
INSERT INTO corrections ("id", "action", "identities", "others") VALUES (2, 'merge', '[1, 9, 12]', '[]');
INSERT INTO counters ("name", "value") VALUES ('index revision', 24);
INSERT INTO counters ("name", "value") VALUES ('sources', 4);
INSERT INTO counters ("name", "value") VALUES ('histories', 3);
INSERT INTO counters ("name", "value") VALUES ('identities', 12);
INSERT INTO counters ("name", "value") VALUES ('pages', 1);
INSERT INTO counters ("name", "value") VALUES ('repositories', 4);
INSERT INTO counters ("name", "value") VALUES ('settlements', 6);
INSERT INTO counters ("name", "value") VALUES ('people revision', 10);
INSERT INTO counters ("name", "value") VALUES ('forge news settled', 5);
INSERT INTO counters ("name", "value") VALUES ('data revision', 20);
INSERT INTO counters ("name", "value") VALUES ('audit', 10);
INSERT INTO counters ("name", "value") VALUES ('organizations', 1);
INSERT INTO counters ("name", "value") VALUES ('forge news', 5);
INSERT INTO counters ("name", "value") VALUES ('jobs', 6);
INSERT INTO counters ("name", "value") VALUES ('notices', 3);
INSERT INTO counters ("name", "value") VALUES ('teaching revision', 4);
INSERT INTO counters ("name", "value") VALUES ('corrections', 2);
INSERT INTO counters ("name", "value") VALUES ('forgettings', 1);
INSERT INTO counters ("name", "value") VALUES ('summaries written', 1);
INSERT INTO deliveries ("channel_id", "month", "posted", "in_doubt", "thread_ts", "attempts", "send_after", "sent_at", "error", "begun_at") VALUES ('C1', '2025-05', 1, 0, '1748768400.000009', 0, 0, 1748768400, NULL, 1748768400);
INSERT INTO doubts ("first", "second", "reason") VALUES (5, 6, 'same full name in one repository or organization, but other evidence is against');
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('1dd6914e91c879551f32446e8749c1f6', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('41d8:f43483aff3ab8d77c92768299bacf2a2', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('41d8:223e9cdf48829a03c7e9d37514110fc1', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('909499790a974b0d0e728d7e2e3b6ce5', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('41d8:1dd6914e91c879551f32446e8749c1f6', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('41d8:d89108e26a5b3d951e8da76fc2ec6b2c', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('d89108e26a5b3d951e8da76fc2ec6b2c', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('48e82db6e51f265bce93952dfa2c9862', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('41d8:48e82db6e51f265bce93952dfa2c9862', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('41d8:909499790a974b0d0e728d7e2e3b6ce5', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('223e9cdf48829a03c7e9d37514110fc1', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('f43483aff3ab8d77c92768299bacf2a2', 4);
INSERT INTO hash_key ("salt") VALUES ('e2aabd9b9808ef5b16bb71348353b191');
INSERT INTO job_watchers ("job_id", "user_id", "response_url", "asked_at") VALUES (6, 'UADMIN', 'http://127.0.0.1:9/respond/13', 1748768400);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (2, 'ingest', '{"label": "Forgetting a person", "action": "erase"}', NULL, 1, 1748131200, 'Their names, addresses, pages and commit messages have been erased.', 1748768400, NULL);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (4, 'ingest', '{"label": "Refreshing github orbit", "action": "follow", "organization_id": 1, "extent": "known"}', NULL, 1, 1748768400, '0 added, 0 updated, 1 unchanged, 0 removed, 0 refused.', 1748768400, NULL);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (5, 'ingest', '{"label": "Refreshing 4 sources", "action": "refresh", "targets": [[1, null], [2, null], [3, null], [4, null]], "is_scheduled": true, "due_at": 1748768400}', NULL, 1, 1748768400, '0 added, 0 updated, 4 unchanged, 0 removed, 0 refused.', 1748768400, NULL);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (6, 'ingest', '{"label": "Reading every source", "action": "refresh", "targets": null, "is_scheduled": false, "due_at": null}', '9e740b67c6943ffac8a519c57f51dd717ea9a256b114391dfc91c09000e37aac', 0, 1748768400, '', NULL, NULL);
INSERT INTO leases ("name", "holder", "until") VALUES ('job 0', 'elsewhere 1 0', 1748768490);
INSERT INTO links ("user_id", "identity_id", "confirmed") VALUES ('U1', 10, 0);
INSERT INTO members ("user_id", "email", "deactivated", "standing", "checked_at", "utc_offset") VALUES ('U1', '', 0, 'member', 1748768400, NULL);
INSERT INTO members ("user_id", "email", "deactivated", "standing", "checked_at", "utc_offset") VALUES ('UADMIN', '', 0, 'member', 1748768400, NULL);
INSERT INTO members ("user_id", "email", "deactivated", "standing", "checked_at", "utc_offset") VALUES ('UBRUNO', 'bruno@acme.example', 0, 'member', 1748768400, NULL);
INSERT INTO notices ("id", "user_id", "message", "response_url", "attempts", "send_after") VALUES (3, 'UADMIN', '{"text": "A member asks to be linked\n\nMember U1 says that they are Gwen Ashgrove (id:10).", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "A member asks to be linked", "emoji": false}}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://acme.slack.example/team/U1", "text": "Member U1", "style": {"bold": true}}, {"type": "text", "text": " says that they are Gwen Ashgrove (id:10)."}]}]}, {"type": "actions", "elements": [{"type": "button", "action_id": "run:1", "text": {"type": "plain_text", "text": "Confirm", "emoji": false}, "value": "[\"/contributor-admin link \\\"U1\\\" \\\"id:10\\\"\", 0, true]"}, {"type": "button", "action_id": "run:2", "text": {"type": "plain_text", "text": "Decline", "emoji": false}, "value": "[\"/contributor-admin unlink \\\"U1\\\" \\\"id:10\\\"\", 0, true]"}]}], "without_chart": null}', NULL, 0, 1748768400);
INSERT INTO opt_outs ("user_id", "identity_id") VALUES ('UBRUNO', 0);
INSERT INTO opt_outs ("user_id", "identity_id") VALUES ('UBRUNO', 2);
INSERT INTO page_texts ("page_id", "parsed", "raw") VALUES (1, '{"name":"Gwen Ashgrove","summary":"Gwen Ashgrove contributed to the acme/station repository.","cards":[{"name":"acme/station","first":"2025-05","last":"2025-05","active_months":1,"languages":["C++","Python"],"skills":["Embedded systems","Unit testing"]}],"statistics":{"commits":3,"features":1,"bugs":1,"lines":1200,"active_months":1,"feature_share":50},"network":null,"months":[{"month":"2025-05","repo":"acme/station","commits":3,"features":1,"summary":"Added antenna tracking."}],"quality":{"correctness":92.0,"maintainability":85.5,"architecture":81.0,"performance":78.0,"ai_usage":25.0},"languages":["C++","Python"],"skills":["Embedded systems","Unit testing"],"warnings":[]}', 'acme/station
May 2025 – May 2025
1 Month active
Languages Used
C++Python
Technical Skills
Embedded systemsUnit testing
Gwen Ashgrove
PROFILE
Gwen Ashgrove
Gwen Ashgrove contributed to the acme/station repository.
Overall Statistics
Feature vs Bugs
50%Features
Repository Contributions
3Total
Bugs
1
Commits
3
Features
1
Lines of code
1,200
Activity Months1
Work History
May 2025
3 Commits • 1 Features
May 1, 2025Added antenna tracking.
3 Commits • 1 Features
May 1, 2025Added antenna tracking.
May 2025
Activity
Loading activity data...
Quality Metrics
Correctness92.0%
Maintainability85.5%
Architecture81.0%
Performance78.0%
AI Usage25.0%
Skills & Technologies
Programming Languages
C++Python
Technical Skills
Embedded systemsUnit testing
Repositories Contributed To
');
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554432, 'guidance/gimbal.c', 'gimbal.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554433, 'guidance/imu.c', 'imu.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554434, 'guidance/kalman.c', 'kalman.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554435, 'engine/igniter.c', 'igniter.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554436, 'engine/pump.c', 'pump.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554437, 'engine/valve.c', 'valve.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554438, 'telemetry/packets.py', 'packets.py', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554439, 'telemetry/radio.py', 'radio.py', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554440, 'requirements.txt', 'requirements.txt', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554441, 'main.c', 'main.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554442, 'siren.c', 'siren.c', 0, 1, NULL, 1748088014, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554443, 'horn.py', 'horn.py', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554444, 'CHANGELOG.md', 'changelog.md', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (33554445, 'polish.c', 'polish.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (67108864, 'lens.c', 'lens.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (100663296, 'lock.c', 'lock.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO people ("id", "name", "kind") VALUES (1, 'Ada Quill', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (2, 'Bruno Okafor', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (3, 'Chiara Lindqvist', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (4, '', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (5, 'Eve Marsh', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (6, 'Eve Marsh', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (7, 'merger', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (8, 'renovate[bot]', 'bot');
INSERT INTO people ("id", "name", "kind") VALUES (10, 'Gwen Ashgrove', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (11, 'Ravi Menon', 'person');
INSERT INTO seen_events ("event_id", "at") VALUES ('Ev2', 1748768400);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 1, 1741176002, 1746273605, 3, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 2, 1743595203, 1746792006, 2, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 3, 1747051207, 1748088016, 6, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 4, 1644494401, 1644494401, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 5, 1747915210, 1747915210, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 6, 1747915211, 1747915211, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 7, 1748088016, 1748088016, 0, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 8, 1747742408, 1747742408, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 9, 1747828809, 1747828809, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (2, 1, 1746187201, 1746187201, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (3, 1, 1704456001, 1704456001, 1, NULL, NULL);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (1, 'path', '/srv/sources/rocket', NULL, 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (2, 'path', '/srv/sources/gwen.txt', NULL, 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (3, 'forge', 'github:127.0.0.1:9/1003', 'orbit/probe', 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (4, 'path', '/srv/sources/vault', NULL, 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO subscriptions ("channel_id", "subscriber", "scopes", "excluded", "day", "hour", "timezone", "next_month", "paused", "every", "path", "team") VALUES ('C1', 'U1', '["acme/*"]', '[]', 1, 9, 'UTC', '2025-06', NULL, 'month', '', '');
INSERT INTO tags ("history_id", "name", "reach", "on_branch", "at") VALUES (1, 'v1.0', '[0, 2]', 1, 1741176002);
INSERT INTO tags ("history_id", "name", "reach", "on_branch", "at") VALUES (1, 'v1.1', '[0, 4]', 1, 1745150404);
INSERT INTO commit_search (rowid, "terms") VALUES (2776328432886218752, 'h3 rhash0daf823');
INSERT INTO commit_search (rowid, "terms") VALUES (2836141865370124289, 'h1 rhashbe58a70');
INSERT INTO commit_search (rowid, "terms") VALUES (2840082515044073474, 'h1 rhash7404e1b');
INSERT INTO commit_search (rowid, "terms") VALUES (2842615789834469379, 'h1 rhash0f201be');
INSERT INTO commit_search (rowid, "terms") VALUES (2844304639728287744, 'h2 rpr1 rhash134ad1f');
INSERT INTO commit_search (rowid, "terms") VALUES (2844445377183088644, 'h1 rhash91c9365');
INSERT INTO commit_search (rowid, "terms") VALUES (2845289802113220613, 'h1 rhashbfc30b1');
INSERT INTO commit_search (rowid, "terms") VALUES (2845712014578286598, 'h1 rhash12f962f');
INSERT INTO commit_search (rowid, "terms") VALUES (2846837914485129223, 'h1 rhash9130ab8');
INSERT INTO commit_search (rowid, "terms") VALUES (2846978651973484552, 'h1 rhash95ba105');
INSERT INTO commit_search (rowid, "terms") VALUES (2847119389461839881, 'h1 rhash53d6550');
INSERT INTO commit_search (rowid, "terms") VALUES (2847119389461839882, 'h1 rhashdea44ad');
INSERT INTO commit_search (rowid, "terms") VALUES (2847260126950195211, 'h1 rhash210de7d');
INSERT INTO commit_search (rowid, "terms") VALUES (2847260126950195212, 'h1 rhash386b0b0');
INSERT INTO commit_search (rowid, "terms") VALUES (2847400864438550541, 'h1 rhash14e9e6a');
INSERT INTO commit_search (rowid, "terms") VALUES (2847400864438550542, 'h1 rpr6 rhashe31c277');
INSERT INTO commit_search (rowid, "terms") VALUES (2847400864438550543, 'h1 rpr7 rhash9fcc29c rhasha006fff');
INSERT INTO page_search (rowid, "terms") VALUES (4096, 'kembed ksystem kunit kcpp kpython ktest ttrack tantenna tacm tgwen tadd tashgrov tcontribut tstation trepositori');
INSERT INTO page_search (rowid, "terms") VALUES (4761, 'mtrack madd mantenna');
INSERT INTO repositories ("id", "host", "full_path") VALUES (1, 'github.example.com', 'acme/rocket');
INSERT INTO repositories ("id", "host", "full_path") VALUES (2, '', 'acme/station');
INSERT INTO repositories ("id", "host", "full_path") VALUES (3, '127.0.0.1', 'orbit/probe');
INSERT INTO repositories ("id", "host", "full_path") VALUES (4, '', 'vault');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (1, '127d009527b3dabdd34342bd45d76e87', 'Ada Quill', 'ada@acme.example', 0, 1, 'joined by an admin', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (2, '20c5aebffd24e8815cc6fa1fd06fa5c3', 'Bruno Okafor', 'bruno@acme.example', 0, 2, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (3, 'eb69d954a17228e23f3a6bce5ac49cc7', 'Chiara Lindqvist', 'chiara@acme.example', 0, 3, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (4, '2300e1cc4e64a25d615cc4e248df108f', '', '', 1, 4, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (5, '2942cce046a4c76ba59fa9601516544f', 'Eve Marsh', '1+eve1@users.noreply.github.com', 0, 5, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (6, '710fff3849b2a9e5c503a4f3356f916c', 'Eve Marsh', '2+eve2@users.noreply.github.com', 0, 6, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (7, 'bc54547533fb7b6191a3ef767ebf01f4', 'merger@acme.example', 'merger@acme.example', 0, 7, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (8, 'd581a3deb18b82bd06d74242c6e76fda', 'renovate[bot]', '29139614+renovate[bot]@users.noreply.github.com', 0, 8, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (9, '7208eca728ab84cdc164ef817ab2c396', 'zq', 'zq@home.example', 0, 1, 'joined by an admin', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (10, 'c216227991d58604bbb4f4da49dcbeaa', 'Gwen Ashgrove', '', 0, 10, '', 'page');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (11, '247319e3d505f244174d6f6ef0867133', 'Ravi Menon', 'ravi@acme.example', 0, 11, '', 'forge');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (12, '03bd0f618f4e6b29c404ad7d45ff3354', 'Ada Quill', 'ada@acme.example', 0, 1, 'joined by an admin', 'forge');
INSERT INTO histories ("id", "source_id", "location", "repo", "web_url", "live", "head", "end_id", "first_at", "last_at", "merges", "shallow", "rules_digest", "tags_digest", "mailmap_digest", "codeowners", "host", "full_path", "repository_id", "branch", "files_digest") VALUES (1, 1, '/srv/sources/rocket', 'acme/rocket', 'https://github.example.com/acme/rocket', 1, '9fcc29c686983922bbbb9da7ba0178426d09d7cd', 33554448, 1644494401, 1748088016, 1, 0, 'dd55466d3845ad262737115869d09eac', '0d8a67b98bc9a1bd46df687be3db7c36', '3ab190cc1597fea331cfd483f5b21b79', '', 'github.example.com', 'acme/rocket', 1, 'main', '5f7287262c9041460db67d073cf5e152');
INSERT INTO histories ("id", "source_id", "location", "repo", "web_url", "live", "head", "end_id", "first_at", "last_at", "merges", "shallow", "rules_digest", "tags_digest", "mailmap_digest", "codeowners", "host", "full_path", "repository_id", "branch", "files_digest") VALUES (2, 3, 'github:127.0.0.1:9/1003', 'orbit/probe', 'http://127.0.0.1:9/orbit/probe', 1, '134ad1f099dcc642213736a3f9a963d00f232c69', 67108865, 1746187201, 1746187201, 0, 0, 'dd55466d3845ad262737115869d09eac', '74ecb56d42824ee8411fd53388620bf0', '3ab190cc1597fea331cfd483f5b21b79', '', '127.0.0.1', 'orbit/probe', 3, 'main', 'ce756926b6559440d75efa8397f9c6a1');
INSERT INTO histories ("id", "source_id", "location", "repo", "web_url", "live", "head", "end_id", "first_at", "last_at", "merges", "shallow", "rules_digest", "tags_digest", "mailmap_digest", "codeowners", "host", "full_path", "repository_id", "branch", "files_digest") VALUES (3, 4, '/srv/sources/vault', 'vault', NULL, 1, '0daf82364202810eef68c273eaed49ceb8bed74b', 100663297, 1704456001, 1704456001, 0, 0, 'dd55466d3845ad262737115869d09eac', '74ecb56d42824ee8411fd53388620bf0', '3ab190cc1597fea331cfd483f5b21b79', '', '', 'vault', 4, 'main', 'ff66f0d04c03f98dedcec04bf2c98c39');
INSERT INTO pages ("id", "source_id", "identity_id", "live", "parser_version", "file", "file_digest", "digest") VALUES (1, 2, 10, 1, 3, 'gwen.txt', 'ee0e5fe691cbbc134ee522098e5f1a91', '97c850a4d91a4f96f08af85213e89e4f');
INSERT INTO page_months ("page_id", "month", "repo_key", "commits") VALUES (1, '2025-05', 'acme/station', 3);
INSERT INTO reverts ("commit_id", "reverted_id") VALUES (33554445, 33554443);
INSERT INTO unanswered ("event_id", "event", "received_at", "send_after", "in_doubt", "message") VALUES ('Ev2', '{"type": "app_mention", "user": "U1", "user_team": null, "channel": "C1", "ts": "7.1", "thread_ts": null, "text": "<@UBOT> help", "uploads": []}', 1748768400, 1748768420, 1, 'null');
INSERT INTO explanations ("commit_id", "text") VALUES (33554444, 'It warns.');
INSERT INTO explanations ("commit_id", "text") VALUES (33554445, 'This reverts commit 210de7dbff1c31574387ceac6d40b8e5771c6f45.');
INSERT INTO explanations ("commit_id", "text") VALUES (33554446, '* Write the news');
INSERT INTO summaries ("key", "repository_id", "model", "text") VALUES ('0000000000000000000000000000000000000000000000000000000000000000', 1, 'stand-in', 'Added a horn.');
INSERT INTO organizations ("id", "forge", "url", "login", "selection", "checked_at", "succeeded_at", "failures", "error", "alerts", "members", "owners", "staff_at", "quota", "missing", "page_sizes") VALUES (1, 'github', 'http://127.0.0.1:9', 'orbit', '[[], [], false, false]', 1748768400, 1748768400, 0, NULL, '[]', '[11, 12]', '[12]', 1748768400, '[4975, 5000, 1798709579]', '[]', '{}');
INSERT INTO forge_repos ("source_id", "organization_id", "forge_id", "handle", "host", "full_path", "web_url", "visibility", "repository_id", "former_paths", "was_plain", "pushed_at", "version", "read_version", "pull_count", "pulls_updated_at", "pulls_read_until", "pulls_cursor", "pulls_goal", "listed_at", "authors_until", "readers", "has_all_members", "readers_at", "reader_teams") VALUES (3, 1, 1003, 'N1003', '127.0.0.1', 'orbit/probe', 'http://127.0.0.1:9/orbit/probe', 'private', 3, '[]', 0, 1700000000, '2023-11-14T22:13:20Z main 134ad1f099dcc642213736a3f9a963d00f232c69', '2023-11-14T22:13:20Z main 134ad1f099dcc642213736a3f9a963d00f232c69 orbit/probe 9 True', 1, 1747267200, 1747267200, NULL, 1747267200, 1798709579, 67108865, '[11, 12]', 0, 1748768400, '[]');
INSERT INTO teams ("organization_id", "slug", "title", "is_secret", "members") VALUES (1, 'optics', 'Optics', 0, '[11]');
INSERT INTO accounts ("id", "url", "forge_id", "login", "login_mark") VALUES (11, 'http://127.0.0.1:9', 1001, 'rmenon', '6e6bc3682080f66763dfa2c953264245');
INSERT INTO accounts ("id", "url", "forge_id", "login", "login_mark") VALUES (12, 'http://127.0.0.1:9', 1000, 'aquill', '684487d152e6720e6e7d743dd965d5a2');
INSERT INTO account_addresses ("account_id", "organization_id", "mark", "email") VALUES (12, 1, '8f7bc2793f141ad9656892e43ca37d45', 'ada@acme.example');
INSERT INTO account_addresses ("account_id", "organization_id", "mark", "email") VALUES (11, 1, '7b389bd2cde5d50be89cc678746ca6c8', 'ravi@acme.example');
INSERT INTO ties ("user_id", "account_id") VALUES ('U1', 11);
INSERT INTO pulls ("id", "author_id", "title", "labels", "created_at", "updated_at", "merged_at", "merge_sha", "base", "commits", "files", "asked", "asked_teams") VALUES (100663297, 12, 'Sharper pictures', '[]', 1747263600, 1747267200, 1747267200, '134ad1f099dcc642213736a3f9a963d00f232c69', 'main', '[["0000000000000000000000000000000000000000", 173030720]]', '[]', '[]', '[]');
INSERT INTO pull_reviews ("pull_id", "account_id", "at", "approves") VALUES (100663297, 11, 1747267200, 1);
INSERT INTO pull_commits ("commit_id", "pull_id") VALUES (67108864, 100663297);
INSERT INTO reviews ("commit_id", "identity_id") VALUES (33554444, 1);
INSERT INTO restrictions ("repository_id", "user_id", "full_name") VALUES (2, '', 'acme/station');
INSERT INTO restrictions ("repository_id", "user_id", "full_name") VALUES (2, 'UADMIN', 'acme/station');
INSERT INTO restrictions ("repository_id", "user_id", "full_name") VALUES (2, 'U1', 'acme/station');
INSERT INTO restrictions ("repository_id", "user_id", "full_name") VALUES (4, '', 'vault');
INSERT INTO restrictions ("repository_id", "user_id", "full_name") VALUES (4, 'UADMIN', 'vault');
INSERT INTO channel_repos ("channel_id", "repository_id") VALUES ('C1', 3);
INSERT INTO tokens ("name", "digest", "user_id", "created_at") VALUES ('ci', '80914f0274ced542b3c64fd18666296efc1be86f90fc57f02ac5b46ed46d4489', NULL, 1748768400);
INSERT INTO restricted_commits ("repository_id", "sha") VALUES (4, '0daf82364202810eef68c273eaed49ceb8bed74b');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554433, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554434, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554435, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554436, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554437, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554438, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554439, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554440, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554441, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554442, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554443, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554444, 'warn');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554445, '210de7dbff1c31574387ceac6d40b8e5771c6f45 commit');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554446, 'news write');
INSERT INTO commit_words ("commit_id", "terms") VALUES (33554447, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (67108864, '');
INSERT INTO commit_words ("commit_id", "terms") VALUES (100663296, '');
INSERT INTO merges ("commit_id", "identity_id", "sha", "title") VALUES (33554447, 7, '9fcc29c686983922bbbb9da7ba0178426d09d7cd', 'Shine');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (2, 1, 1, 0, 0, X'0C0000020000000078C621511E43F00C00000000060000000400000003000002000000006A2C7B55BCB64E09000000000B0000001400000004000002000000000DF0758C9303B2030000000029000000500000000500000200000000E8CCC24A76444F03000000000B0000001400000000000002000000004475FB5AB5569903000000000B000000140000000100000200000000CA7B5FFC5369510D000000000B00000014000000020000020000000070B05C857D23AB00000000000B000000140000000B00000200000000EDEA57C1A3FB10060000000003000000000000000B00000200000000EDEA57C1A3FB10060100000002000000070000000900000200000000A22AF0228BD85201000000001F000000320000000D00000200000000A9E7C85ACF463F09000000000B0000001400000008000002000000000F2709FA1D9D5C0C000000000B0000001400000006000002000000005DCE8B51A3462702000000000B0000001E0000000700000200000000C351BD53BA2AF50200000000150000003C000000', X'61E1C40C0100455F371C010004CEA41F0300CF1B01280100C6DB5E2B0200E858772D010074A4413C01001B958344010091A23F470200D4803E480100E4B97B4801007AAEEF550100E9712B5601006047FA590100C670875A010058A12B610100167F396C0100492B2786010078CCEC8A0100B606B0900100EDB117980200E1255DA10100642088A901009042E3AC010064CD28BF0100581DEACC0200D39324CE0300B5370FD001001926A7D0020077155AD601000F1B46E00100795C76E50100BBECFDF1010084C38EF80200', X'');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (5, 2, 1, 0, 0, X'000000040000000097B5CE846D8A110D000000000B0000000A000000', X'EB380C0C0100', X'');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (10, 2, 2, 67108864, 0, X'0000000400000000C1B31468000000000400', X'EB380C0C010044C7061B0100B7495F330100E94AC0620100FBC89F6701009CBCEAB80100', X'');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (12, 3, 1, 0, 0, X'0000000600000000F135A459EE748C05000000000B0000000A000000', X'0E9B8F870100', X'');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (13, 3, 2, 100663296, 0, X'000000060000000041EF9765000000000200', X'7336272801000E9B8F870100214930FF0100', X'');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (18, 1, 2, 33554432, 0, X'0100000200000000C23CC8670000000004000200000200000000C326ED670000000004000300000200000000C4E10468000000000300040000020000000045051668000000000400050000020000000046EE1D680000000004000600000200000000C7E221680000000003000700000200000000C86E2C68000000000300080000020000000049C02D680000000002000900000200000000CA112F680000000002000A00000200000000CB112F680000000002000B000002000000004C6330680000000002000C000002000000004D6330680000000003000D00000200000000CEB431680000000005000E00000200000000CFB431680000000003000F00000200000000D0B43168000000000300', X'BF9162070100D97C66110100C63B3F1601009A182A1801005099D31D0100CF1B0128010005B1BA2901003940F4290100C6DB5E2B0200E96FBD31010016F4173301002F0F6B33010074A4413C01007DA4E6420100AD2ED44E01000C87DE4E0100EDEAD3500100929185510100CAA2885401006047FA590200CB919B5A0100B49F446101002812A06A02002205157001007711EF730100878611780100C97B1E790100F0ECA27901005F7A6B7D01005E1EF77E0100F3AF3A84010097192B8501002B80BB850100A9369F870200C5683F8F0100EDB117980500275B8C9B01007A1F42A50100CD3A73A70100DD4D7CA80200B15987AE0100CD3CF8B5010069111FB6010020DB95BB010069937CC20100B5370FD001001926A7D002005C2916D20100F03889D5010008BA8BDB02001DB12FDC0100ED5EF7E701008EADD3EC0100281614F401001EFF8BF6020001B47FF80100E7731AFD0500', X'');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (19, 1, 3, 0, 0, X'0C0000020000000000000000020001000000000000000004006B1B8C3F03000002000000000100000000010101000000010000000500019E963F04000002000000000200000000010101000000020000000500D954F44005000002000000000300000000010101000000030000000500019E963F00000002000000000400000000010102000000040000000500AB34D03E01000002000000000500000000010102000000050000000500AB34D03E02000002000000000600000000010102000000060000000500AB34D03E0B00000200000000070000000001010000000007000000030017188C3F09000002000000000800000000010100000000080000000300BEA1D2400D0000020000000009000000000101000000000900000003000A81A23F08000002000000000A000000000001000000000A0000000200FB320C4006000002000000000B000000000101030000000B00000005001170BD3F07000002000000000C000000000101030000000C000000050018766940', X'6FDFB90608009203230B0100DD97FE0B0100D569B30D01007DD2101001003F91FA1B010004CEA41F0300C1ECC2280100C6DB5E2B0100E858772D0100E7FBEF3101000D5A3235010074A4413C01008AEB853D0100E4B97B4801007AAEEF550100E9712B560100798209610100DC595863010085F8516801001FB37A6F0100129304790100BF71F77A010074C3528A010078CCEC8A0100B606B0900100E388BE960100D7BFD0970100EDB117980100BD06859F0100B8B8D4A4030064CD28BF0100012642C80100D39324CE0300B5370FD001001926A7D00200818F06D30100768A69D80100358A88DC01000F1B46E0010019D57FED0100', X'4348414E47454C4F472E6D6400656E67696E652F69676E697465722E6300656E67696E652F70756D702E6300656E67696E652F76616C76652E630067756964616E63652F67696D62616C2E630067756964616E63652F696D752E630067756964616E63652F6B616C6D616E2E6300686F726E2E7079006D61696E2E6300706F6C6973682E6300726571756972656D656E74732E7478740074656C656D657472792F7061636B6574732E70790074656C656D657472792F726164696F2E707900');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (21, 2, 3, 0, 0, X'000000040000000000000000000101000000000000000003008FBB0C40', X'6FDFB9060100EB380C0C0100E0CE8FD80100', X'6C656E732E6300');
INSERT INTO segments ("id", "history_id", "kind", "start_id", "bucket_bits", "documents", "vocabulary", "names") VALUES (23, 3, 3, 0, 0, X'000000060000000000000000000101000000000000000003008FBB0C40', X'6FDFB906010054FC607201000E9B8F870100', X'6C6F636B2E6300');
INSERT INTO buckets ("id", "postings") VALUES (2097152, X'0108000061E1C40C0A0B0000455F371C0A01000004CEA41F2802000004CEA41F0A03000004CEA41F01000000CF1B012802080000C6DB5E2B01080010C6DB5E2B0A0B0000E858772D0A0C000074A4413C010700301B9583440A0C000091A23F47140D000091A23F470A0A0000D4803E480A050000E4B97B480A0100007AAEEF550A030000E9712B56010000006047FA5901080000C670875A0108002058A12B6101070030167F396C01080000492B27860A04000078CCEC8A0A060000B606B09001000000EDB1179828020000EDB117980A090000E1255DA101070030642088A9010700309042E3AC1E09000064CD28BF01080000581DEACC01080010581DEACC0A040000D39324CE0A050000D39324CE0A060000D39324CE0A0A0000B5370FD00A0C00001926A7D0140D00001926A7D00A09000077155AD6140D00000F1B46E001000000795C76E501070030BBECFDF10108000084C38EF80108001084C38EF8');
INSERT INTO buckets ("id", "postings") VALUES (5242880, X'0A000000EB380C0C');
INSERT INTO buckets ("id", "postings") VALUES (10485760, X'01000050EB380C0C0100007044C7061B01000050B7495F3301000050E94AC06201000070FBC89F67010000509CBCEAB8');
INSERT INTO buckets ("id", "postings") VALUES (12582912, X'0A0000000E9B8F87');
INSERT INTO buckets ("id", "postings") VALUES (13631488, X'0100007073362728010000500E9B8F8701000050214930FF');
INSERT INTO buckets ("id", "postings") VALUES (18874368, X'010E0050BF91620701000050D97C6611010E0070C63B3F16010C00709A182A18010D00605099D31D01020050CF1B0128010B006005B1BA29010B00703940F429010B0050C6DB5E2B010E0050C6DB5E2B01000050E96FBD310100007016F41733010D00502F0F6B330101005074A4413C010300707DA4E642010C0060AD2ED44E010300700C87DE4E01060050EDEAD350010700509291855101060070CAA28854010200506047FA59010400506047FA5901010050CB919B5A01030070B49F4461010800702812A06A010900702812A06A0104005022051570010000707711EF73010600708786117801040070C97B1E7901020070F0ECA279010D00605F7A6B7D010C00605E1EF77E01000070F3AF3A840105007097192B85010200702B80BB8501080050A9369F8701090050A9369F8701050050C5683F8F01000050EDB1179801020050EDB1179801030050EDB1179801050050EDB1179801070050EDB1179801040070275B8C9B010500507A1F42A501010050CD3A73A701080050DD4D7CA801090050DD4D7CA801010070B15987AE01040050CD3CF8B50103005069111FB60104007020DB95BB0103005069937CC2010E0050B5370FD0010100501926A7D0010400501926A7D0010500705C2916D201070070F03889D5010A005008BA8BDB010C005008BA8BDB010100701DB12FDC01060050ED5EF7E7010C00508EADD3EC01010070281614F4010A00701EFF8BF6010C00701EFF8BF60106005001B47FF801000050E7731AFD01030050E7731AFD010A0050E7731AFD010B0050E7731AFD010C0050E7731AFD');
INSERT INTO buckets ("id", "postings") VALUES (19922944, X'010100906FDFB906010200906FDFB906010300906FDFB906010400906FDFB906010500906FDFB906010600906FDFB906010800906FDFB906010900906FDFB906010100A09203230B010200A0DD97FE0B010B00A0D569B30D010300A07DD21010010600A03F91FA1B0101009004CEA41F0102009004CEA41F0103009004CEA41F010C00A0C1ECC22801070080C6DB5E2B010A0080E858772D010C00A0E7FBEF31010400A00D5A3235010B008074A4413C010100A08AEB853D01050080E4B97B48010100807AAEEF5501030080E9712B56010900A079820961010400A0DC595863010700A085F85168010800A01FB37A6F010600A012930479010B00A0BF71F77A010300A074C3528A0104008078CCEC8A01060080B606B09001000090E388BE96010500A0D7BFD09701020080EDB11798010A00A0BD06859F01070090B8B8D4A4010B0090B8B8D4A4010C0090B8B8D4A40108008064CD28BF01000080012642C801040090D39324CE01050090D39324CE01060090D39324CE01090080B5370FD0010B00901926A7D0010C00901926A7D0010500A0818F06D301000090768A69D8010200A0358A88DC010C00800F1B46E0010000A019D57FED');
INSERT INTO buckets ("id", "postings") VALUES (22020096, X'010000906FDFB90601000080EB380C0C010000A0E0CE8FD8');
INSERT INTO buckets ("id", "postings") VALUES (24117248, X'010000906FDFB906010000A054FC6072010000800E9B8F87');
INSERT INTO buckets ("id", "postings") VALUES (25165824, X'01000100EB380C0C01000200EB380C0C0100000061E1C40C0100020044C7061B01000000455F371C0300000004CEA41F01000000CF1B0128010004007336272802000000C6DB5E2B01000000E858772D01000200B7495F330100000074A4413C010000001B9583440200000091A23F4701000000D4803E4801000000E4B97B48010000007AAEEF5501000000E9712B56010000006047FA5901000000C670875A0100000058A12B6101000200E94AC06201000200FBC89F6701000000167F396C01000000492B2786010003000E9B8F87010004000E9B8F870100000078CCEC8A01000000B606B09002000000EDB1179801000000E1255DA101000000642088A9010000009042E3AC010002009CBCEAB80100000064CD28BF02000000581DEACC03000000D39324CE01000000B5370FD0020000001926A7D00100000077155AD6010000000F1B46E001000000795C76E501000000BBECFDF10200000084C38EF801000400214930FF');
INSERT INTO work ("history_id", "path", "records") VALUES (1, '', X'010000000000000000030000000300000032000000C23CC86700000000450516680000000004000002000000006F4F9C40E654BB40FFEDBE400100000000000000020100000001000000020000004D633068000000004D633068000000000C00000200000000293A8C3F293A8C3F293A8C3F02000000000000000002000000020000001E000000C326ED670000000046EE1D68000000000500000200000000C92C5740C8EF7A408EE07E4003000000000000000006000000050000001C000000C7E2216800000000D0B43168000000000600000200000000BCEEC9404CEFD2404FCBD34003000000000000000101000000010000000A00000049C02D680000000049C02D680000000008000002000000008FBB0C408FBB0C408FBB0C4004000000000000000001000000010000001E00000041FE04620000000041FE0462000000000000000200000000C1C9C83FC1C9C83FC1C9C83F05000000000000000001000000010000000A000000CA112F6800000000CA112F680000000009000002000000008FBB0C408FBB0C408FBB0C4006000000000000000001000000010000000A000000CB112F6800000000CB112F68000000000A000002000000008FBB0C408FBB0C408FBB0C4007000000000000000301000000010000000A000000D0B4316800000000D0B43168000000000F000002000000000A81A23F0A81A23F0A81A23F08000000000000000001000000010000000A000000C86E2C6800000000C86E2C680000000007000002000000008FBB0C408FBB0C408FBB0C4009000000000000000001000000010000000A00000049C02D680000000049C02D680000000008000002000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'CHANGELOG.md', X'030000000000000000010000000100000005000000CFB4316800000000CFB43168000000000E000002000000006B1B8C3F6B1B8C3F6B1B8C3F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'engine/', X'010000000000000000030000000300000032000000C23CC86700000000450516680000000004000002000000006F4F9C40E654BB40FFEDBE4003000000000000000001000000010000000A000000C7E2216800000000C7E221680000000006000002000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'engine/igniter.c', X'01000000000000000001000000010000000A000000C23CC86700000000C23CC8670000000001000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'engine/pump.c', X'01000000000000000003000000030000001E000000C23CC86700000000450516680000000004000002000000001C7897403648B240D15BB54003000000000000000001000000010000000A000000C7E2216800000000C7E221680000000006000002000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'engine/valve.c', X'01000000000000000001000000010000000A000000C23CC86700000000C23CC8670000000001000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'guidance/', X'04000000000000000001000000010000001E00000041FE04620000000041FE0462000000000000000200000000C1C9C83FC1C9C83FC1C9C83F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'guidance/gimbal.c', X'04000000000000000001000000010000000A00000041FE04620000000041FE04620000000000000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'guidance/imu.c', X'04000000000000000001000000010000000A00000041FE04620000000041FE04620000000000000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'guidance/kalman.c', X'04000000000000000001000000010000000A00000041FE04620000000041FE04620000000000000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'horn.py', X'0100000000000000020100000001000000020000004D633068000000004D633068000000000C00000200000000293A8C3F293A8C3F293A8C3F0300000000000000000100000001000000020000004D633068000000004D633068000000000C00000200000000293A8C3F293A8C3F293A8C3F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'main.c', X'03000000000000000101000000010000000A00000049C02D680000000049C02D680000000008000002000000008FBB0C408FBB0C408FBB0C4005000000000000000001000000010000000A000000CA112F6800000000CA112F680000000009000002000000008FBB0C408FBB0C408FBB0C4006000000000000000001000000010000000A000000CB112F6800000000CB112F68000000000A000002000000008FBB0C408FBB0C408FBB0C4009000000000000000001000000010000000A00000049C02D680000000049C02D680000000008000002000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'polish.c', X'03000000000000000001000000010000000A000000D0B4316800000000D0B43168000000000F000002000000000A81A23F0A81A23F0A81A23F07000000000000000301000000010000000A000000D0B4316800000000D0B43168000000000F000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'requirements.txt', X'08000000000000000001000000010000000A000000C86E2C6800000000C86E2C680000000007000002000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'telemetry/', X'02000000000000000002000000020000001E000000C326ED670000000046EE1D68000000000500000200000000C92C5740C8EF7A408EE07E40');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'telemetry/packets.py', X'02000000000000000001000000010000000A000000C326ED6700000000C326ED67000000000200000200000000A906C73FA906C73FA906C73F');
INSERT INTO work ("history_id", "path", "records") VALUES (1, 'telemetry/radio.py', X'020000000000000000020000000200000014000000C326ED670000000046EE1D68000000000500000200000000F4A14D406DCF6C40E43E7040');
INSERT INTO work ("history_id", "path", "records") VALUES (2, '', X'01000000000000000001000000010000000A000000C1B3146800000000C1B314680000000000000004000000008FBB0C408FBB0C408FBB0C400B000000000000000201000000010000000A000000C1B3146800000000C1B314680000000000000004000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (2, 'lens.c', X'01000000000000000001000000010000000A000000C1B3146800000000C1B314680000000000000004000000008FBB0C408FBB0C408FBB0C400B000000000000000201000000010000000A000000C1B3146800000000C1B314680000000000000004000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (3, '', X'01000000000000000001000000010000000A00000041EF97650000000041EF97650000000000000006000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO work ("history_id", "path", "records") VALUES (3, 'lock.c', X'01000000000000000001000000010000000A00000041EF97650000000041EF97650000000000000006000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO derivations ("history_id", "basis", "valid_until", "serial") VALUES (1, '1 9fcc29c686983922bbbb9da7ba0178426d09d7cd 0d8a67b98bc9a1bd46df687be3db7c36 5f7287262c9041460db67d073cf5e152', 33554448, 5);
INSERT INTO derivations ("history_id", "basis", "valid_until", "serial") VALUES (2, '1 134ad1f099dcc642213736a3f9a963d00f232c69 74ecb56d42824ee8411fd53388620bf0 ce756926b6559440d75efa8397f9c6a1', 67108865, 6);
INSERT INTO derivations ("history_id", "basis", "valid_until", "serial") VALUES (3, '1 0daf82364202810eef68c273eaed49ceb8bed74b 74ecb56d42824ee8411fd53388620bf0 ff66f0d04c03f98dedcec04bf2c98c39', 100663297, 3);
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 0, 'engine/*pump', 'pump', '["engine/pump.c"]', NULL, X'01000000000000000003000000030000001E000000C23CC86700000000450516680000000004000002000000001C7897403648B240D15BB54003000000000000000001000000010000000A000000C7E2216800000000C7E221680000000006000002000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 1, 'telemetry', 'telemetry', '["telemetry"]', NULL, X'02000000000000000002000000020000001E000000C326ED670000000046EE1D68000000000500000200000000C92C5740C8EF7A408EE07E40');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 2, '/*polish', 'polish', '["polish.c"]', NULL, X'03000000000000000001000000010000000A000000D0B4316800000000D0B43168000000000F000002000000000A81A23F0A81A23F0A81A23F07000000000000000301000000010000000A000000D0B4316800000000D0B43168000000000F000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 3, '/*horn', 'horn', '["horn.py"]', NULL, X'0100000000000000020100000001000000020000004D633068000000004D633068000000000C00000200000000293A8C3F293A8C3F293A8C3F0300000000000000000100000001000000020000004D633068000000004D633068000000000C00000200000000293A8C3F293A8C3F293A8C3F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 4, 'guidance', 'guidance', '["guidance"]', NULL, X'04000000000000000001000000010000001E00000041FE04620000000041FE0462000000000000000200000000C1C9C83FC1C9C83FC1C9C83F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 5, 'engine/*igniter', 'igniter', '["engine/igniter.c"]', NULL, X'01000000000000000001000000010000000A000000C23CC86700000000C23CC8670000000001000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 6, 'engine/*valve', 'valve', '["engine/valve.c"]', NULL, X'01000000000000000001000000010000000A000000C23CC86700000000C23CC8670000000001000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 7, '/*docs', 'docs', '["CHANGELOG.md"]', NULL, X'030000000000000000010000000100000005000000CFB4316800000000CFB43168000000000E000002000000006B1B8C3F6B1B8C3F6B1B8C3F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 8, 'telemetry/*radio', 'radio', '["telemetry/radio.py"]', 1, X'020000000000000000020000000200000014000000C326ED670000000046EE1D68000000000500000200000000F4A14D406DCF6C40E43E7040');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 9, 'telemetry/*packets', 'packets', '["telemetry/packets.py"]', 1, X'02000000000000000001000000010000000A000000C326ED6700000000C326ED67000000000200000200000000A906C73FA906C73FA906C73F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 10, 'guidance/*gimbal', 'gimbal', '["guidance/gimbal.c"]', 4, X'04000000000000000001000000010000000A00000041FE04620000000041FE04620000000000000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 11, 'guidance/*imu', 'imu', '["guidance/imu.c"]', 4, X'04000000000000000001000000010000000A00000041FE04620000000041FE04620000000000000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (1, 12, 'guidance/*kalman', 'kalman', '["guidance/kalman.c"]', 4, X'04000000000000000001000000010000000A00000041FE04620000000041FE04620000000000000002000000000A81A23F0A81A23F0A81A23F');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (2, 0, '/*lens', 'lens', '["lens.c"]', NULL, X'01000000000000000001000000010000000A000000C1B3146800000000C1B314680000000000000004000000008FBB0C408FBB0C408FBB0C400B000000000000000201000000010000000A000000C1B3146800000000C1B314680000000000000004000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO areas ("history_id", "position", "key", "name", "paths", "parent", "records") VALUES (3, 0, '/*lock', 'lock', '["lock.c"]', NULL, X'01000000000000000001000000010000000A00000041EF97650000000041EF97650000000000000006000000008FBB0C408FBB0C408FBB0C40');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 1, 1748001613, '[["C", true, false, false]]', X'010000020000000001000000C23CC86700000000954D32E528645F5B01000002000000001E00000017BE923F0100000601000000000000000000000000000000030000020000000001000000C4E10468000000008BA13C3726FB7C7303000002000000000A000000A01E033F020000000100000000000000000000000000000004000002000000000100000045051668000000008BA13C122424822504000002000000000A00000099CA513F0100000001000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 2, 1746792006, '[["Python", true, false, false]]', X'020000020000000001000000C326ED67000000001CED6335442BF76F0200000200000000140000006E76803F010000010100000000000000000000000000000005000002000000000100000046EE1D6800000000739A4F4AEC38CE6505000002000000000A000000A01E033F0200000101000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 3, 1748088016, '[["C", true, false, false], ["Documentation", false, false, true], ["Markdown", true, false, false], ["Python", true, false, false]]', X'060000020000000001000000C7E22168000000008BA13C8E5436BD4504000002000000000A000000A01E033F020000000100000000000000000000000000000008000002000000000100000049C02D6800000000605EB4358299946D08000002000000000A000000A01E033F020001FF010000000000000000000000000000000B00000200000000010000004C63306800000000EDF549EEB158F7030B000002000000000100000090E9BA3C000000FF010000000000000000000000000000000C00000200000000010000004D63306800000000C841671BCE9B964D0C0000020000000002000000C2F99E3E00000003040000000000000000000000000000000D0000020000000001000000CEB4316800000000AE3D22D02BBDCE060D000002000000000100000090E9BA3C000000FF000000000000000000000000000000000E0000020000000001000000CFB4316800000000297D2CE72F28B5080E00000200000000050000007BEB333E00000007030002000000000000000000000000000F0000020000000001000000D0B4316800000000B9E7F5872540D15B0F000002000000000A00000099CAD13E0000000201000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 4, 1644494401, '[["C", true, false, false]]', X'00000002000000000100000041FE04620000000033D8CCD56844987E00000002000000001E00000017BE923F0100000401000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 5, 1747915210, '[["C", true, false, false]]', X'090000020000000001000000CA112F6800000000AD19AFD95B8A1C2D08000002000000000A00000099CAD13E000000FF01000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 6, 1747915211, '[["C", true, false, false]]', X'0A0000020000000001000000CB112F6800000000AD19AFBEDBE8324408000002000000000A00000099CAD13E000000FF01000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 7, 1748088016, '[]', X'');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 8, 1747742408, '[]', X'070000020000000001000000C86E2C6800000000D952871532E3241907000002000000000A00000099CAD13E000000FF00000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (1, 9, 1747828809, '[["C", true, false, false]]', X'08000002000000000100000049C02D6800000000605EB4358299946D08000002000000000A000000A01E033F020000FF01000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (2, 1, 1746187201, '[["C", true, false, false]]', X'000000040000000002000000C1B3146800000000AFF2C9C075362F6300000004000000000A00000099CAD13E0000000001000000000000000000000000000000');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (2, 11, 1746187201, '[]', X'');
INSERT INTO activity ("history_id", "identity_id", "last_at", "labels", "records") VALUES (3, 1, 1704456001, '[["C", true, false, false]]', X'00000006000000000300000041EF9765000000000ADE246818624A6000000006000000000A00000099CAD13E0000000001000000000000000000000000000000');
INSERT INTO headlines ("commit_id", "text", "kind") VALUES (33554446, 'Write the news', NULL);
INSERT INTO timeline ("history_id", "month", "records") VALUES (1, '2025-03', X'0100000200000000C23CC86700000000954D32E528645F5B01000000000000000000000000000000010000020000000001000002000000000100000017BE923F3789C13E0406');
INSERT INTO timeline ("history_id", "month", "records") VALUES (1, '2025-04', X'0200000200000000C326ED67000000001CED6335442BF76F0200000000000000000000000000000002000002000000000200000200000000010000006E76803FB29D6F4004010300000200000000C4E10468000000008BA13C3726FB7C7301000000000000008B364C1B488A5E000300000200000000030000020000000001000000A01E033FA8C63B400500');
INSERT INTO timeline ("history_id", "month", "records") VALUES (1, '2025-05', X'040000020000000045051668000000008BA13C122424822501000000000000000000000000000000040000020000000004000002000000000100000099CA513FC3F5A83E0400050000020000000046EE1D6800000000739A4F4AEC38CE65020000000000000000000000000000000500000200000000050000020000000001000000A01E033F21B08A4005010600000200000000C7E22168000000008BA13C8E5436BD45030000000000000000000000000000000600000200000000040000020000000001000000A01E033F5EBAC9BE05000700000200000000C86E2C6800000000D952871532E3241908000000000000000000000000000000070000020000000007000002000000000100000099CAD13E8716C9BF07FF080000020000000049C02D6800000000605EB4358299946D090000000000000000000000000000000800000200000000080000020000000001000000A01E033FA24516BF05FF0900000200000000CA112F6800000000AD19AFD95B8A1C2D05000000000000000000000000000000090000020000000008000002000000000100000099CAD13E1F858BBF06FF0A00000200000000CB112F6800000000AD19AFBEDBE83244060000000000000000000000000000000A0000020000000008000002000000000100000099CAD13E1F858BBF06FF0B000002000000004C63306800000000EDF549EEB158F703030000000000000000000000000000000B000002000000000B000002000000000100000090E9BA3C000040C009FF0C000002000000004D63306800000000C841671BCE9B964D030000000000000000000000000000000C000002000000000C0000020000000001000000C2F99E3E54E3B5BF06030D00000200000000CEB4316800000000AE3D22D02BBDCE06030000000000000000000000000000000B000002000000000D000002000000000100000090E9BA3C0000000008FF0E00000200000000CFB4316800000000297D2CE72F28B508030000000000000000000000000000000E000002000000000E00000200000000010000007BEB333E7B14AEBF07070F00000200000000D0B4316800000000B9E7F5872540D15B030000000000000000000000000000000F000002000000000F000002000000000100000099CAD13EA69B94BF0602');
INSERT INTO timeline ("history_id", "month", "records") VALUES (2, '2025-05', X'0000000400000000C1B3146800000000AFF2C9C075362F6301000000000000000000000000000000000000040000000000000004000000000200000099CAD13E48E17ABF0600');
INSERT INTO timeline ("history_id", "month", "records") VALUES (3, '2024-01', X'000000060000000041EF9765000000000ADE246818624A6001000000000000000000000000000000000000060000000000000006000000000300000099CAD13E190486BF0600');
INSERT INTO timeline ("history_id", "month", "records") VALUES (1, '2022-02', X'000000020000000041FE04620000000033D8CCD56844987E04000000000000000000000000000000000000020000000000000002000000000100000017BE923F8B6CE73D0404');
INSERT INTO releases ("history_id", "name", "at", "commit_id", "size", "is_tag") VALUES (1, 'v1.0', 1741176002, 33554433, 4.2, 1);
INSERT INTO releases ("history_id", "name", "at", "commit_id", "size", "is_tag") VALUES (1, 'v1.1', 1745150404, 33554435, 3.2, 1);
INSERT INTO release_notes ("history_id", "key", "origin", "release", "kind", "text", "citations") VALUES (1, 26610690111059595, 'file CHANGELOG.md cf0431e5121c678926a10d1ebf495425fb3ece72', '1.1', 5, 'The pump no longer cavitates', '~hashe31c277');
INSERT INTO assignments ("id", "role", "user_id", "identity_id", "name", "repository_id", "repo", "paths", "topic", "by_user_id", "by_name") VALUES (1, 'contact', NULL, 1, '', NULL, '', '[]', 'VPN', NULL, '');
INSERT INTO absences ("user_id", "source", "until", "is_over") VALUES ('U1', 'own word', 1768089599, 0);
INSERT INTO usage_counts ("day", "event", "count") VALUES (20233, 'helpful', 1);
INSERT INTO usage_marks ("mark", "event", "day") VALUES ('00fab438826b66a16125afe866e8dba8', 'helpful', 20233);
INSERT INTO reported_questions ("mark", "day", "text") VALUES ('3b7d813f564c63a29cf422c084f0c055', 20233, 'siren');
INSERT INTO sign_ins ("user_id", "device_code", "pause", "poll_at", "expires_at", "response_url") VALUES ('U1', 'invented', 5, 1748768405, 1748769300, NULL);
INSERT INTO lexicons ("id", "bucket_bits", "members") VALUES (24, 0, X'020000000000000005000000000000000A000000000000000C000000000000000D00000000000000');
