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
CREATE TABLE members ( user_id TEXT NOT NULL, email TEXT NOT NULL, deactivated BOOLEAN NOT NULL, standing TEXT NOT NULL, checked_at INTEGER NOT NULL, PRIMARY KEY (user_id) );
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
CREATE TABLE subscriptions ( channel_id TEXT NOT NULL, subscriber TEXT NOT NULL, scopes JSON NOT NULL, excluded JSON NOT NULL, day INTEGER NOT NULL, hour INTEGER NOT NULL, timezone TEXT NOT NULL, next_month TEXT NOT NULL, paused TEXT, every TEXT DEFAULT 'month' NOT NULL, path TEXT DEFAULT '' NOT NULL, PRIMARY KEY (channel_id) );
CREATE TABLE tags ( history_id INTEGER NOT NULL, name TEXT NOT NULL, reach JSON NOT NULL, on_branch BOOLEAN NOT NULL, PRIMARY KEY (history_id, name) );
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
CREATE TABLE files ( id INTEGER NOT NULL, path TEXT NOT NULL, blob TEXT NOT NULL, words INTEGER NOT NULL, PRIMARY KEY (id) );
CREATE TABLE definitions ( file_id INTEGER NOT NULL, name TEXT NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL, PRIMARY KEY (file_id, name, first) ) WITHOUT ROWID;
CREATE INDEX files_by_path ON files (path);
CREATE INDEX definitions_by_name ON definitions (name);
CREATE VIRTUAL TABLE file_search USING fts5(terms, tokenize=ascii, detail=none, columnsize=0);
CREATE TABLE summaries ( "key" TEXT NOT NULL, repository_id INTEGER NOT NULL, model TEXT NOT NULL, text TEXT, PRIMARY KEY ("key") );
CREATE TABLE organizations ( id INTEGER NOT NULL, forge TEXT NOT NULL, url TEXT NOT NULL, login TEXT NOT NULL, selection JSON NOT NULL, checked_at INTEGER, succeeded_at INTEGER, failures INTEGER NOT NULL, error TEXT, alerts JSON NOT NULL, members JSON NOT NULL, owners JSON NOT NULL, staff_at INTEGER NOT NULL, quota JSON NOT NULL, missing JSON NOT NULL, PRIMARY KEY (id) );
CREATE TABLE forge_repos ( source_id INTEGER NOT NULL, organization_id INTEGER, forge_id INTEGER NOT NULL, handle TEXT NOT NULL, host TEXT NOT NULL, full_path TEXT NOT NULL, web_url TEXT NOT NULL, visibility TEXT NOT NULL, repository_id INTEGER, former_paths JSON NOT NULL, was_plain BOOLEAN NOT NULL, pushed_at INTEGER NOT NULL, version TEXT NOT NULL, read_version TEXT NOT NULL, pull_count INTEGER, pulls_updated_at INTEGER NOT NULL, pulls_read_until INTEGER NOT NULL, pulls_cursor TEXT, pulls_goal INTEGER NOT NULL, listed_at INTEGER NOT NULL, authors_until INTEGER NOT NULL, readers JSON NOT NULL, has_all_members BOOLEAN NOT NULL, readers_at INTEGER NOT NULL, PRIMARY KEY (source_id) );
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
INSERT INTO alembic_version ("version_num") VALUES ('0007');
INSERT INTO allowed_channels ("channel_id") VALUES ('CSHARED');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (1, 1748131200, 'UADMIN', 'connect github orbit');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (2, 1748131200, 'UADMIN', 'account U1 to id:11');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (3, 1748131200, 'UADMIN', 'allow C1 orbit/probe');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (4, 1748131200, 'UADMIN', 'restrict acme/station U1 UADMIN');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (5, 1748131200, 'UADMIN', 'restrict vault UADMIN');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (6, 1748131200, 'UADMIN', 'merge (correction #1)');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (7, 1748131200, 'UADMIN', 'forget id:4');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (8, 1748131200, 'UADMIN', 'allow CSHARED');
INSERT INTO audit ("id", "at", "actor", "action") VALUES (9, 1748768400, 'UADMIN', 'reingest');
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
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554439, 1, 7, 1747742408, 1.0, 1, 10, 0, 0, '9130ab8026d069efc04494ed42d0cd1d6644014c', 'Update dependency pyserial', '', '', '', 1811822754358842073);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554440, 1, 8, 1747828809, 1.0, 1, 10, 2, 0, '95ba1059a4da490c2229d4edb1038c772e8c0c0e', 'Tune the pump', '', 'C', '', 7896104831213133408);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554441, 1, 5, 1747915210, 1.0, 1, 10, 0, 0, '53d65505f4e26208ab1d0adb8808da3366ccf7d2', 'Change something', '', 'C', '', 3250625158153443757);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554442, 1, 6, 1747915211, 1.0, 1, 10, 0, 0, 'dea44ad9ae741aaf722db91a9956b86271445cb9', 'Change something', '', 'C', '', 4914246173909260717);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554443, 1, 3, 1748001612, 1.0, 1, 1, 0, 0, '210de7dbff1c31574387ceac6d40b8e5771c6f45', 'Add a siren', '', 'C', '', 285794622591596013);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554444, 1, 3, 1748001613, 1.0, 1, 2, 0, 0, '386b0b0cd2df7f528a1c4673c82cda703c9082ff', 'Add a horn', '', 'Python', '', 5590827296952369608);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (33554445, 1, 3, 1748088014, 0.01, 1, 1, 0, 0, '14e9e6a47bbd5ee61dbf229ea18df06e4fed4958', 'Revert "Add a siren"', '', '', '', 490537405303111086);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (67108864, 2, 1, 1746187201, 1.0, 1, 10, 0, 0, '134ad1f099dcc642213736a3f9a963d00f232c69', 'Focus the lens', '', 'C', '', 7146991013033800367);
INSERT INTO commits ("id", "history_id", "author_id", "at", "substance", "files", "lines", "kind", "assisted", "sha", "subject", "area", "languages", "skills", "change_key") VALUES (100663296, 3, 1, 1704456001, 1.0, 1, 10, 0, 0, '0daf82364202810eef68c273eaed49ceb8bed74b', 'Lock the vault', '', 'C', '', 6938466032883654154);
INSERT INTO corrections ("id", "action", "identities", "others") VALUES (1, 'merge', '[1, 8, 10]', '[]');
INSERT INTO counters ("name", "value") VALUES ('sources', 4);
INSERT INTO counters ("name", "value") VALUES ('histories', 3);
INSERT INTO counters ("name", "value") VALUES ('identities', 11);
INSERT INTO counters ("name", "value") VALUES ('pages', 1);
INSERT INTO counters ("name", "value") VALUES ('repositories', 4);
INSERT INTO counters ("name", "value") VALUES ('settlements', 6);
INSERT INTO counters ("name", "value") VALUES ('people revision', 10);
INSERT INTO counters ("name", "value") VALUES ('forge news settled', 5);
INSERT INTO counters ("name", "value") VALUES ('data revision', 20);
INSERT INTO counters ("name", "value") VALUES ('audit', 9);
INSERT INTO counters ("name", "value") VALUES ('organizations', 1);
INSERT INTO counters ("name", "value") VALUES ('forge news', 5);
INSERT INTO counters ("name", "value") VALUES ('jobs', 6);
INSERT INTO counters ("name", "value") VALUES ('notices', 3);
INSERT INTO counters ("name", "value") VALUES ('corrections', 1);
INSERT INTO counters ("name", "value") VALUES ('forgettings', 1);
INSERT INTO counters ("name", "value") VALUES ('summaries written', 1);
INSERT INTO deliveries ("channel_id", "month", "posted", "in_doubt", "thread_ts", "attempts", "send_after", "sent_at", "error", "begun_at") VALUES ('C1', '2025-05', 1, 0, '1748768400.000006', 0, 0, 1748768400, NULL, 1748768400);
INSERT INTO doubts ("first", "second", "reason") VALUES (5, 6, 'same full name in one repository or organization, but other evidence is against');
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('07620fd227c5eaa82d5f4f8f2f072bc6', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('93ad:97146ad400ceeedeaabad77ab7063d7a', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('93ad:70dbbc13d30f861b44694c58c8cf08ec', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('02e7a34e2b91fa63d4a3ac5ca6b0f0d9', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('70dbbc13d30f861b44694c58c8cf08ec', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('97146ad400ceeedeaabad77ab7063d7a', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('93ad:aac8e84e471a533f68abc890ae5f6dde', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('93ad:07620fd227c5eaa82d5f4f8f2f072bc6', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('93ad:02e7a34e2b91fa63d4a3ac5ca6b0f0d9', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('aac8e84e471a533f68abc890ae5f6dde', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('93ad:290364e4b0f1da6e0eee79f802cf8766', 4);
INSERT INTO forgotten_marks ("mark", "person_id") VALUES ('290364e4b0f1da6e0eee79f802cf8766', 4);
INSERT INTO hash_key ("salt") VALUES ('1516d4c548d1f60a4a02d295828fd549');
INSERT INTO job_watchers ("job_id", "user_id", "response_url", "asked_at") VALUES (6, 'UADMIN', 'http://127.0.0.1:9/respond/10', 1748768400);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (2, 'ingest', '{"label": "Forgetting a person", "action": "erase"}', NULL, 1, 1748131200, 'Their names, addresses, pages and commit messages have been erased.', 1748768400, NULL);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (4, 'ingest', '{"label": "Refreshing github orbit", "action": "follow", "organization_id": 1, "extent": "known"}', NULL, 1, 1748768400, '0 added, 0 updated, 1 unchanged, 0 removed, 0 refused.', 1748768400, NULL);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (5, 'ingest', '{"label": "Refreshing 4 sources", "action": "refresh", "targets": [[1, null], [2, null], [3, null], [4, null]], "is_scheduled": true, "due_at": 1748768400}', NULL, 1, 1748768400, '0 added, 0 updated, 4 unchanged, 0 removed, 0 refused.', 1748768400, NULL);
INSERT INTO jobs ("id", "kind", "payload", "pending_key", "attempts", "run_after", "progress", "ended_at", "error") VALUES (6, 'ingest', '{"label": "Reading every source", "action": "refresh", "targets": null, "is_scheduled": false, "due_at": null}', '9e740b67c6943ffac8a519c57f51dd717ea9a256b114391dfc91c09000e37aac', 0, 1748768400, '', NULL, NULL);
INSERT INTO leases ("name", "holder", "until") VALUES ('job 0', 'elsewhere 1 0', 1748768490);
INSERT INTO links ("user_id", "identity_id", "confirmed") VALUES ('U1', 9, 0);
INSERT INTO members ("user_id", "email", "deactivated", "standing", "checked_at") VALUES ('U1', '', 0, 'member', 1748768400);
INSERT INTO members ("user_id", "email", "deactivated", "standing", "checked_at") VALUES ('UADMIN', '', 0, 'member', 1748768400);
INSERT INTO members ("user_id", "email", "deactivated", "standing", "checked_at") VALUES ('UBRUNO', 'bruno@acme.example', 0, 'member', 1748768400);
INSERT INTO notices ("id", "user_id", "message", "response_url", "attempts", "send_after") VALUES (3, 'UADMIN', '{"text": "A member asks to be linked\n\nMember U1 says that they are Gwen Ashgrove (id:9).", "blocks": [{"type": "header", "text": {"type": "plain_text", "text": "A member asks to be linked", "emoji": false}}, {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"type": "link", "url": "https://acme.slack.example/team/U1", "text": "Member U1", "style": {"bold": true}}, {"type": "text", "text": " says that they are Gwen Ashgrove (id:9)."}]}]}, {"type": "actions", "elements": [{"type": "button", "action_id": "run:1", "text": {"type": "plain_text", "text": "Confirm", "emoji": false}, "value": "[\"/contributor-admin link \\\"U1\\\" \\\"id:9\\\"\", 0, true]"}, {"type": "button", "action_id": "run:2", "text": {"type": "plain_text", "text": "Decline", "emoji": false}, "value": "[\"/contributor-admin unlink \\\"U1\\\" \\\"id:9\\\"\", 0, true]"}]}], "without_chart": null}', NULL, 0, 1748768400);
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
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (67108864, 'lens.c', 'lens.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO paths ("id", "path", "basename", "present", "authored", "moved_to", "ended_at", "submodule", "edits_to_adopt") VALUES (100663296, 'lock.c', 'lock.c', 1, 1, NULL, NULL, NULL, NULL);
INSERT INTO people ("id", "name", "kind") VALUES (1, 'Ada Quill', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (2, 'Bruno Okafor', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (3, 'Chiara Lindqvist', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (4, '', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (5, 'Eve Marsh', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (6, 'Eve Marsh', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (7, 'renovate[bot]', 'bot');
INSERT INTO people ("id", "name", "kind") VALUES (9, 'Gwen Ashgrove', 'person');
INSERT INTO people ("id", "name", "kind") VALUES (11, 'Ravi Menon', 'person');
INSERT INTO seen_events ("event_id", "at") VALUES ('Ev2', 1748768400);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 1, 1741176002, 1746273605, 3, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 2, 1743595203, 1746792006, 2, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 3, 1747051207, 1748088014, 4, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 4, 1644494401, 1644494401, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 5, 1747915210, 1747915210, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 6, 1747915211, 1747915211, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 7, 1747742408, 1747742408, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (1, 8, 1747828809, 1747828809, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (2, 1, 1746187201, 1746187201, 1, NULL, NULL);
INSERT INTO sightings ("history_id", "identity_id", "first_at", "last_at", "commits", "mapped_name", "mapped_email") VALUES (3, 1, 1704456001, 1704456001, 1, NULL, NULL);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (1, 'path', '/srv/sources/rocket', NULL, 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (2, 'path', '/srv/sources/gwen.txt', NULL, 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (3, 'forge', 'github:127.0.0.1:9/1003', 'orbit/probe', 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO sources ("id", "kind", "location", "repo", "confined", "checked_at", "succeeded_at", "failures", "error", "alerted") VALUES (4, 'path', '/srv/sources/vault', NULL, 0, 1748768400, 1748768400, 0, NULL, 0);
INSERT INTO subscriptions ("channel_id", "subscriber", "scopes", "excluded", "day", "hour", "timezone", "next_month", "paused", "every", "path") VALUES ('C1', 'U1', '["acme/*"]', '[]', 1, 9, 'UTC', '2025-06', NULL, 'month', '');
INSERT INTO tags ("history_id", "name", "reach", "on_branch") VALUES (1, 'v1.0', '[0, 2]', 1);
INSERT INTO tags ("history_id", "name", "reach", "on_branch") VALUES (1, 'v1.1', '[0, 4]', 1);
INSERT INTO commit_search (rowid, "terms") VALUES (2776328432886218752, 'h3 rhash0daf823 plock pc svault slock');
INSERT INTO commit_search (rowid, "terms") VALUES (2836141865370124289, 'h1 rhashbe58a70 pvalv pengin pc pignit ppump sdriver sadd sfuel spump');
INSERT INTO commit_search (rowid, "terms") VALUES (2840082515044073474, 'h1 rhash7404e1b ppacket pradio ppy ptelemetri ppython spacket sfeat stelemetri ssend');
INSERT INTO commit_search (rowid, "terms") VALUES (2842615789834469379, 'h1 rhash0f201be pengin pc ppump sfix scavit spump');
INSERT INTO commit_search (rowid, "terms") VALUES (2844304639728287744, 'rpr1 slen pc h2 plen spictur sfocus rhash134ad1f ssharper');
INSERT INTO commit_search (rowid, "terms") VALUES (2844445377183088644, 'h1 rhash91c9365 pengin pc ppump sadd ssecond sstage spump');
INSERT INTO commit_search (rowid, "terms") VALUES (2845289802113220613, 'h1 rhashbfc30b1 pradio ptelemetri ppython ppy sdrop stelemetri sframe sfix');
INSERT INTO commit_search (rowid, "terms") VALUES (2845712014578286598, 'h1 rhash12f962f pengin pc ppump spressur slog spump');
INSERT INTO commit_search (rowid, "terms") VALUES (2846837914485129223, 'h1 rhash9130ab8 prequir ptxt supdat sdepend spyseri');
INSERT INTO commit_search (rowid, "terms") VALUES (2846978651973484552, 'h1 rhash95ba105 pmain pc stune spump');
INSERT INTO commit_search (rowid, "terms") VALUES (2847119389461839881, 'h1 rhash53d6550 pmain pc schang ssometh');
INSERT INTO commit_search (rowid, "terms") VALUES (2847119389461839882, 'h1 rhashdea44ad pmain pc schang ssometh');
INSERT INTO commit_search (rowid, "terms") VALUES (2847260126950195211, 'h1 rhash210de7d psiren pc sadd ssiren');
INSERT INTO commit_search (rowid, "terms") VALUES (2847260126950195212, 'h1 rhash386b0b0 phorn ppy ppython shorn sadd bwarn');
INSERT INTO commit_search (rowid, "terms") VALUES (2847400864438550541, 'h1 rhash14e9e6a sadd srevert ssiren bcommit b210de7dbff1c31574387ceac6d40b8e5771c6f45');
INSERT INTO page_search (rowid, "terms") VALUES (4096, 'kembed kcpp kpython ksystem ktest kunit tantenna tcontribut tashgrov trepositori tacm ttrack tadd tgwen tstation');
INSERT INTO page_search (rowid, "terms") VALUES (4761, 'mantenna mtrack madd');
INSERT INTO repositories ("id", "host", "full_path") VALUES (1, 'github.example.com', 'acme/rocket');
INSERT INTO repositories ("id", "host", "full_path") VALUES (2, '', 'acme/station');
INSERT INTO repositories ("id", "host", "full_path") VALUES (3, '127.0.0.1', 'orbit/probe');
INSERT INTO repositories ("id", "host", "full_path") VALUES (4, '', 'vault');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (1, '6ef62982009c87cdd3e2455e674d69e3', 'Ada Quill', 'ada@acme.example', 0, 1, 'joined by an admin', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (2, '6901566783a11df4226efb62bd12afd6', 'Bruno Okafor', 'bruno@acme.example', 0, 2, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (3, '4d1092e1636d62e5b31d9167cb3075d3', 'Chiara Lindqvist', 'chiara@acme.example', 0, 3, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (4, '73213a5b42a26eae052c87aa5785c807', '', '', 1, 4, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (5, '8cf2a7fdc9fb17b31cd1d71f7ef8389b', 'Eve Marsh', '1+eve1@users.noreply.github.com', 0, 5, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (6, '32cef6a6b63d506cffd4962adf47c634', 'Eve Marsh', '2+eve2@users.noreply.github.com', 0, 6, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (7, '18fba75b4bdf06caf00d798c814d3de7', 'renovate[bot]', '29139614+renovate[bot]@users.noreply.github.com', 0, 7, '', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (8, '94c1d2ea6054d5961ecbac09de1043a5', 'zq', 'zq@home.example', 0, 1, 'joined by an admin', 'git');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (9, '2915600544c7e42528c8b940426fd2a6', 'Gwen Ashgrove', '', 0, 9, '', 'page');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (10, '6f056cd486e57fc3361ea8c3b87b890b', 'Ada Quill', 'ada@acme.example', 0, 1, 'joined by an admin', 'forge');
INSERT INTO identities ("id", "fingerprint", "name", "email", "forgotten", "person_id", "reason", "origin") VALUES (11, '00aae708ded4d072ebcfa9365cf4c36c', 'Ravi Menon', 'ravi@acme.example', 0, 11, '', 'forge');
INSERT INTO histories ("id", "source_id", "location", "repo", "web_url", "live", "head", "end_id", "first_at", "last_at", "merges", "shallow", "rules_digest", "tags_digest", "mailmap_digest", "codeowners", "host", "full_path", "repository_id", "branch", "files_digest") VALUES (1, 1, '/srv/sources/rocket', 'acme/rocket', 'https://github.example.com/acme/rocket', 1, '14e9e6a47bbd5ee61dbf229ea18df06e4fed4958', 33554446, 1644494401, 1748088014, 0, 0, '50a0daf91ee017f98bf5a184a7957e60', 'b6c7f12bc077be6ae710fb68abf13174', '3ab190cc1597fea331cfd483f5b21b79', '', 'github.example.com', 'acme/rocket', 1, 'main', '6b10ea060132b76b501dfdc7eaf739ef');
INSERT INTO histories ("id", "source_id", "location", "repo", "web_url", "live", "head", "end_id", "first_at", "last_at", "merges", "shallow", "rules_digest", "tags_digest", "mailmap_digest", "codeowners", "host", "full_path", "repository_id", "branch", "files_digest") VALUES (2, 3, 'github:127.0.0.1:9/1003', 'orbit/probe', 'http://127.0.0.1:9/orbit/probe', 1, '134ad1f099dcc642213736a3f9a963d00f232c69', 67108865, 1746187201, 1746187201, 0, 0, '50a0daf91ee017f98bf5a184a7957e60', 'c59c70a7a694f4549151075644adce73', '3ab190cc1597fea331cfd483f5b21b79', '', '127.0.0.1', 'orbit/probe', 3, 'main', 'd0d5293b49f2853626f59b352285c90f');
INSERT INTO histories ("id", "source_id", "location", "repo", "web_url", "live", "head", "end_id", "first_at", "last_at", "merges", "shallow", "rules_digest", "tags_digest", "mailmap_digest", "codeowners", "host", "full_path", "repository_id", "branch", "files_digest") VALUES (3, 4, '/srv/sources/vault', 'vault', NULL, 1, '0daf82364202810eef68c273eaed49ceb8bed74b', 100663297, 1704456001, 1704456001, 0, 0, '50a0daf91ee017f98bf5a184a7957e60', 'c59c70a7a694f4549151075644adce73', '3ab190cc1597fea331cfd483f5b21b79', '', '', 'vault', 4, 'main', 'ed7e272345f9df4d9b32df179c523d23');
INSERT INTO pages ("id", "source_id", "identity_id", "live", "parser_version", "file", "file_digest", "digest") VALUES (1, 2, 9, 1, 3, 'gwen.txt', 'ee0e5fe691cbbc134ee522098e5f1a91', '97c850a4d91a4f96f08af85213e89e4f');
INSERT INTO page_months ("page_id", "month", "repo_key", "commits") VALUES (1, '2025-05', 'acme/station', 3);
INSERT INTO reverts ("commit_id", "reverted_id") VALUES (33554445, 33554443);
INSERT INTO unanswered ("event_id", "event", "received_at", "send_after", "in_doubt", "message") VALUES ('Ev2', '{"type": "app_mention", "user": "U1", "user_team": null, "channel": "C1", "ts": "7.1", "thread_ts": null, "text": "<@UBOT> help", "uploads": []}', 1748768400, 1748768420, 1, 'null');
INSERT INTO explanations ("commit_id", "text") VALUES (33554444, 'It warns.');
INSERT INTO explanations ("commit_id", "text") VALUES (33554445, 'This reverts commit 210de7dbff1c31574387ceac6d40b8e5771c6f45.');
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554432, 'horn.py', '610fba3c157eaedba94735f45cc4d8d00028fa58', 7);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554433, 'main.c', '152d88b22f02aa24828a7bd174f56c9494191aa8', 50);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554434, 'requirements.txt', 'c5c9d1dfa09270f3b5e700d6b869141e6eec3e00', 20);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554435, 'engine/igniter.c', '94eb6bc557b2c6ae31d5e5ae3c3408769bd7c5ad', 20);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554436, 'engine/pump.c', '3b203938c75f00d7638f3f949b8f49130f6b666c', 80);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554437, 'engine/valve.c', '34f44764ac2cce8d076bc337fbeaae0075fa1f18', 20);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554438, 'guidance/gimbal.c', '39956b55afb7544c46d4c047b64c2271b4d34a1c', 20);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554439, 'guidance/imu.c', 'd516953fc5f7bcaa201c81ba44e770c422e4a7cc', 20);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554440, 'guidance/kalman.c', '0ab237d855cb070bdf96c30393ec8f921c094f45', 20);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554441, 'telemetry/packets.py', '22746a3518bce5daa35be947537b242c657c4589', 30);
INSERT INTO files ("id", "path", "blob", "words") VALUES (33554442, 'telemetry/radio.py', '2f52aba53bd51c3293a799bb2b9a8f3706a7904b', 60);
INSERT INTO files ("id", "path", "blob", "words") VALUES (67108864, 'lens.c', 'd118a6d84ceb5977fecf52118a7be51b071c3281', 10);
INSERT INTO files ("id", "path", "blob", "words") VALUES (100663296, 'lock.c', '58c74ee59a435f1ca1244d93d3718e6e6be38be6', 10);
INSERT INTO definitions ("file_id", "name", "first", "last") VALUES (33554432, 'sound_horn', 1, 2);
INSERT INTO file_search (rowid, "terms") VALUES (33554432, 'wfail whorn wdef wstuck wsoundhorn wsound phorn ppy jhorn0stuck q63fe1251 qc102e564 q6683f7b6 q54a048be qec0f2ca2');
INSERT INTO file_search (rowid, "terms") VALUES (33554433, 'w11 wmain w10 f11 fmain f10 gmain pmain');
INSERT INTO file_search (rowid, "terms") VALUES (33554434, 'wrequir wtxt frequir ftxt prequir ptxt');
INSERT INTO file_search (rowid, "terms") VALUES (33554435, 'wengin wignit fengin fignit pengin pignit');
INSERT INTO file_search (rowid, "terms") VALUES (33554436, 'wengin wpump fengin fpump gengin gpump pengin ppump');
INSERT INTO file_search (rowid, "terms") VALUES (33554437, 'wvalv wengin fvalv fengin pvalv pengin');
INSERT INTO file_search (rowid, "terms") VALUES (33554438, 'wgimbal wguidanc fgimbal fguidanc pgimbal pguidanc');
INSERT INTO file_search (rowid, "terms") VALUES (33554439, 'wimu wguidanc fimu fguidanc pimu pguidanc');
INSERT INTO file_search (rowid, "terms") VALUES (33554440, 'wkalman wguidanc fkalman fguidanc pkalman pguidanc');
INSERT INTO file_search (rowid, "terms") VALUES (33554441, 'wpacket wtelemetri wpy fpacket ftelemetri fpy ppacket ptelemetri ppy');
INSERT INTO file_search (rowid, "terms") VALUES (33554442, 'wradio wtelemetri wpy fradio ftelemetri fpy gradio gtelemetri gpy pradio ptelemetri ppy');
INSERT INTO file_search (rowid, "terms") VALUES (67108864, 'wlen flen plen');
INSERT INTO file_search (rowid, "terms") VALUES (100663296, 'wlock flock plock');
INSERT INTO summaries ("key", "repository_id", "model", "text") VALUES ('0000000000000000000000000000000000000000000000000000000000000000', 1, 'stand-in', 'Added a horn.');
INSERT INTO organizations ("id", "forge", "url", "login", "selection", "checked_at", "succeeded_at", "failures", "error", "alerts", "members", "owners", "staff_at", "quota", "missing") VALUES (1, 'github', 'http://127.0.0.1:9', 'orbit', '[[], [], false, false]', 1748768400, 1748768400, 0, NULL, '[]', '[10, 11]', '[10]', 1748768400, '[4975, 5000, 1798546848]', '[]');
INSERT INTO forge_repos ("source_id", "organization_id", "forge_id", "handle", "host", "full_path", "web_url", "visibility", "repository_id", "former_paths", "was_plain", "pushed_at", "version", "read_version", "pull_count", "pulls_updated_at", "pulls_read_until", "pulls_cursor", "pulls_goal", "listed_at", "authors_until", "readers", "has_all_members", "readers_at") VALUES (3, 1, 1003, 'N1003', '127.0.0.1', 'orbit/probe', 'http://127.0.0.1:9/orbit/probe', 'private', 3, '[]', 0, 1700000000, '2023-11-14T22:13:20Z main 134ad1f099dcc642213736a3f9a963d00f232c69', '2023-11-14T22:13:20Z main 134ad1f099dcc642213736a3f9a963d00f232c69 orbit/probe 7 True', 1, 1747267200, 1747267200, NULL, 1747267200, 1798546848, 67108865, '[]', 1, 1748768400);
INSERT INTO teams ("organization_id", "slug", "title", "is_secret", "members") VALUES (1, 'optics', 'Optics', 0, '[11]');
INSERT INTO accounts ("id", "url", "forge_id", "login", "login_mark") VALUES (10, 'http://127.0.0.1:9', 1000, 'aquill', '2ffa41b58b586084dbd06e676a850062');
INSERT INTO accounts ("id", "url", "forge_id", "login", "login_mark") VALUES (11, 'http://127.0.0.1:9', 1001, 'rmenon', 'ec0113c74c713d5310fc35671640f6a1');
INSERT INTO account_addresses ("account_id", "organization_id", "mark", "email") VALUES (10, 1, 'd6bb1dab2e7352d83760c0982bcfb285', 'ada@acme.example');
INSERT INTO account_addresses ("account_id", "organization_id", "mark", "email") VALUES (11, 1, 'b0699070d88d12046f925b4a01acc6f4', 'ravi@acme.example');
INSERT INTO ties ("user_id", "account_id") VALUES ('U1', 11);
INSERT INTO pulls ("id", "author_id", "title", "labels", "created_at", "updated_at", "merged_at", "merge_sha", "base", "commits", "files", "asked", "asked_teams") VALUES (100663297, 10, 'Sharper pictures', '[]', 1747263600, 1747267200, 1747267200, '134ad1f099dcc642213736a3f9a963d00f232c69', 'main', '[["0000000000000000000000000000000000000000", 173030720]]', '[]', '[]', '[]');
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
