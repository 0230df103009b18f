-- A study in format 0001, with scripted labels. Never edit it: every release must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE assignments (
	id INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	round_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	rater_id INTEGER NOT NULL, 
	repeat INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	leased_until DATETIME, 
	revision INTEGER NOT NULL, 
	number INTEGER, 
	flagged_at DATETIME, 
	flag_note TEXT NOT NULL, 
	comment TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_assignments PRIMARY KEY (id), 
	CONSTRAINT fk_assignments_item_id FOREIGN KEY(item_id) REFERENCES items (id), 
	CONSTRAINT fk_assignments_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id), 
	CONSTRAINT fk_assignments_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT uq_assignments_item_id_rater_id_repeat UNIQUE (item_id, rater_id, repeat), 
	CONSTRAINT uq_assignments_token UNIQUE (token)
);
INSERT INTO "assignments" VALUES(1,'6be3bf64e6ef109c0a048ac9',1,1,1,0,'done',NULL,1,1,NULL,'','','2026-12-25 16:14:15.997565');
INSERT INTO "assignments" VALUES(2,'fd136dfbe17c451fe293c810',1,2,1,0,'done',NULL,1,2,NULL,'','','2026-12-25 16:14:16.053511');
INSERT INTO "assignments" VALUES(3,'3db2000bb7d257a6c2ca87d3',1,3,1,0,'done',NULL,1,3,NULL,'','','2026-12-25 16:14:16.070726');
INSERT INTO "assignments" VALUES(4,'88e975d4c6ff58d6050d690a',1,4,1,0,'done',NULL,1,4,NULL,'','','2026-12-25 16:14:16.086651');
INSERT INTO "assignments" VALUES(5,'24d8519a1e32c78fa8e61c2c',1,1,2,0,'done',NULL,1,1,NULL,'','','2026-12-25 16:14:16.116306');
INSERT INTO "assignments" VALUES(6,'709f970ecc1e4edc0bb68a95',1,2,2,0,'done',NULL,1,2,NULL,'','','2026-12-25 16:14:16.126243');
INSERT INTO "assignments" VALUES(7,'55a33306e29c5676afb6a01e',1,3,2,0,'done',NULL,1,3,NULL,'','','2026-12-25 16:14:16.137222');
INSERT INTO "assignments" VALUES(8,'b4c38a4f34c0010785dfb32d',1,4,2,0,'done',NULL,2,4,NULL,'','','2026-12-25 16:14:16.154691');
INSERT INTO "assignments" VALUES(9,'0ed399023d2ca563ce3fb593',1,1,4,0,'done',NULL,1,NULL,NULL,'','','2026-12-25 16:14:16.285791');
CREATE TABLE claims (
	id INTEGER NOT NULL, 
	submission_id INTEGER NOT NULL, 
	number INTEGER, 
	text TEXT NOT NULL, 
	value DOUBLE, 
	kind TEXT, 
	file TEXT, 
	line INTEGER, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_claims PRIMARY KEY (id), 
	CONSTRAINT fk_claims_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id), 
	CONSTRAINT uq_claims_submission_id_number UNIQUE (submission_id, number)
);
INSERT INTO "claims" VALUES(1,1,0,'0.035',0.035,'prose','paper/main.tex',15,'2026-12-25 16:14:15.459678');
INSERT INTO "claims" VALUES(2,1,1,'40',40.0,'prose','paper/main.tex',15,'2026-12-25 16:14:15.459683');
INSERT INTO "claims" VALUES(3,1,2,'0.212',0.212,'table','paper/main.tex',25,'2026-12-25 16:14:15.459685');
INSERT INTO "claims" VALUES(4,1,3,'0.249',0.249,'table','paper/main.tex',25,'2026-12-25 16:14:15.459686');
INSERT INTO "claims" VALUES(5,1,4,'0.951',0.951,'table','paper/main.tex',25,'2026-12-25 16:14:15.459687');
INSERT INTO "claims" VALUES(6,1,5,'0.519',0.519,'table','paper/main.tex',26,'2026-12-25 16:14:15.459688');
INSERT INTO "claims" VALUES(7,1,6,'0.562',0.562,'table','paper/main.tex',26,'2026-12-25 16:14:15.459689');
INSERT INTO "claims" VALUES(8,1,7,'0.912',0.912,'table','paper/main.tex',26,'2026-12-25 16:14:15.459690');
INSERT INTO "claims" VALUES(9,1,8,'0.290',0.29,'table','paper/main.tex',27,'2026-12-25 16:14:15.459691');
INSERT INTO "claims" VALUES(10,1,9,'0.326',0.326,'table','paper/main.tex',27,'2026-12-25 16:14:15.459692');
INSERT INTO "claims" VALUES(11,1,10,'0.939',0.939,'table','paper/main.tex',27,'2026-12-25 16:14:15.459693');
INSERT INTO "claims" VALUES(12,1,11,'0.555',0.555,'table','paper/main.tex',28,'2026-12-25 16:14:15.459694');
INSERT INTO "claims" VALUES(13,1,12,'0.326',0.326,'table','paper/main.tex',28,'2026-12-25 16:14:15.459695');
INSERT INTO "claims" VALUES(14,1,13,'0.924',0.924,'table','paper/main.tex',28,'2026-12-25 16:14:15.459696');
INSERT INTO "claims" VALUES(15,1,14,'0.249',0.249,'prose','paper/main.tex',33,'2026-12-25 16:14:15.459696');
INSERT INTO "claims" VALUES(16,1,15,'0.519',0.519,'prose','paper/main.tex',34,'2026-12-25 16:14:15.459697');
INSERT INTO "claims" VALUES(17,2,0,'0.620',0.62,'table','report.md',16,'2026-12-25 16:14:15.591261');
INSERT INTO "claims" VALUES(18,2,1,'0.659',0.659,'table','report.md',16,'2026-12-25 16:14:15.591263');
INSERT INTO "claims" VALUES(19,2,2,'0.460',0.46,'table','report.md',16,'2026-12-25 16:14:15.591264');
INSERT INTO "claims" VALUES(20,2,3,'0.904',0.904,'table','report.md',17,'2026-12-25 16:14:15.591265');
INSERT INTO "claims" VALUES(21,2,4,'0.900',0.9,'table','report.md',17,'2026-12-25 16:14:15.591266');
INSERT INTO "claims" VALUES(22,2,5,'0.374',0.374,'table','report.md',17,'2026-12-25 16:14:15.591267');
INSERT INTO "claims" VALUES(23,2,6,'0.897',0.897,'table','report.md',18,'2026-12-25 16:14:15.591267');
INSERT INTO "claims" VALUES(24,2,7,'0.876',0.876,'table','report.md',18,'2026-12-25 16:14:15.591268');
INSERT INTO "claims" VALUES(25,2,8,'0.285',0.285,'table','report.md',18,'2026-12-25 16:14:15.591269');
INSERT INTO "claims" VALUES(26,2,9,'0.897',0.897,'table','report.md',19,'2026-12-25 16:14:15.591270');
INSERT INTO "claims" VALUES(27,2,10,'0.876',0.876,'table','report.md',19,'2026-12-25 16:14:15.591271');
INSERT INTO "claims" VALUES(28,2,11,'0.285',0.285,'table','report.md',19,'2026-12-25 16:14:15.591272');
INSERT INTO "claims" VALUES(29,2,12,'0.790',0.79,'prose','report.md',21,'2026-12-25 16:14:15.591272');
INSERT INTO "claims" VALUES(30,2,13,'0.675',0.675,'prose','report.md',21,'2026-12-25 16:14:15.591273');
CREATE TABLE draws (
	item_id INTEGER NOT NULL, 
	stratum TEXT, 
	stratum_size INTEGER, 
	weight DOUBLE, 
	split TEXT, 
	lot DOUBLE NOT NULL, 
	facts TEXT NOT NULL, 
	CONSTRAINT pk_draws PRIMARY KEY (item_id), 
	CONSTRAINT fk_draws_item_id FOREIGN KEY(item_id) REFERENCES items (id)
);
INSERT INTO "draws" VALUES(1,'uncertified',1,1.0,NULL,6.31918530018722224284e-01,'{}');
INSERT INTO "draws" VALUES(2,'uncertified',3,3.0,NULL,8.31872148498182584219e-01,'{}');
INSERT INTO "draws" VALUES(3,'certified',13,13.0,NULL,4.63521780193365096067e-01,'{}');
INSERT INTO "draws" VALUES(4,'certified',13,13.0,NULL,9.71632409845430422556e-01,'{}');
INSERT INTO "draws" VALUES(5,'fail / pass',1,1.0,NULL,2.16068871107938931253e-01,'{}');
INSERT INTO "draws" VALUES(6,'pass / fail',1,1.0,NULL,0.500618513936869,'{}');
CREATE TABLE events (
	id INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	rater_id INTEGER, 
	round_id INTEGER, 
	details TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (id), 
	CONSTRAINT fk_events_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id), 
	CONSTRAINT fk_events_round_id FOREIGN KEY(round_id) REFERENCES rounds (id)
);
INSERT INTO "events" VALUES(1,'add',NULL,NULL,'{"submission":"schedules","claims":16}','2026-12-25 16:14:15.499987');
INSERT INTO "events" VALUES(2,'add',NULL,NULL,'{"submission":"clusters","claims":14}','2026-12-25 16:14:15.605216');
INSERT INTO "events" VALUES(3,'invite',NULL,NULL,'{"person":"rater-1","role":"annotator","annotates":true}','2026-12-25 16:14:15.624811');
INSERT INTO "events" VALUES(4,'invite',NULL,NULL,'{"person":"rater-2","role":"annotator","annotates":true}','2026-12-25 16:14:15.632295');
INSERT INTO "events" VALUES(5,'invite',NULL,NULL,'{"person":"lead","role":"lead","annotates":false}','2026-12-25 16:14:15.635313');
INSERT INTO "events" VALUES(6,'freeze',NULL,NULL,'{"point":"strict","scorer":"rival","version":"1","tau":0.5,"rho":0.1}','2026-12-25 16:14:15.647809');
INSERT INTO "events" VALUES(7,'draw',NULL,1,'{"items":4,"seed":0}','2026-12-25 16:14:15.953652');
INSERT INTO "events" VALUES(8,'guide',NULL,NULL,'{"scheme":"claims","version":2,"summary":"Shortened"}','2026-12-25 16:14:16.103378');
INSERT INTO "events" VALUES(9,'ruling',3,1,'{"item":"first-002","label":"not-found","reason":"Neither"}','2026-12-25 16:14:16.229547');
INSERT INTO "events" VALUES(10,'revision',2,1,'{"item":"first-004","was":"wrong-source","now":"not-a-claim","reason":"It is a setting"}','2026-12-25 16:14:16.253345');
INSERT INTO "events" VALUES(11,'import',NULL,NULL,'{"judges":["judge-a","judge-b"],"verdicts":6}','2026-12-25 16:14:18.690950');
INSERT INTO "events" VALUES(12,'draw',NULL,2,'{"items":2,"seed":0}','2026-12-25 16:14:18.881505');
CREATE TABLE failures (
	id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	rater_id INTEGER NOT NULL, 
	error TEXT NOT NULL, 
	model TEXT, 
	prompt_version TEXT, 
	reply TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_failures PRIMARY KEY (id), 
	CONSTRAINT fk_failures_item_id FOREIGN KEY(item_id) REFERENCES items (id), 
	CONSTRAINT fk_failures_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id)
);
INSERT INTO "failures" VALUES(1,2,4,'The reply is empty.','scripted','1','','2026-12-25 16:14:16.290774');
CREATE TABLE guides (
	id INTEGER NOT NULL, 
	scheme TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_guides PRIMARY KEY (id), 
	CONSTRAINT uq_guides_scheme_version UNIQUE (scheme, version)
);
INSERT INTO "guides" VALUES(1,'claims',1,'# Which run produced this number?

You see one number from a paper, and the entries in its result files that have the same value.
First work out what the paper says the number is: which method, metric, dataset and statistic.
Then look for an entry that records *that* quantity. Equal digits alone prove nothing.

You are not asked whether the experiment was good, or whether the paper is honest.

## 1 · Traceable

An entry gives this value for the quantity described: the same experiment, metric and model.
Rounding is allowed, and so is a fraction printed as a percentage.

> The paper says "the forest reaches **91.2**% test accuracy on Digits". A summary file has
> 0.91237 under `forest › digits › test_accuracy`.

## 2 · Wrong source

The value is recorded, but only for another experiment, metric, run, dataset or statistic.

> The paper says "the forest reaches a test accuracy of **0.968**". The only 0.968 is the forest''s
> *training* accuracy. One seed''s value given as the mean of all seeds belongs here too.

## 3 · Not found

No entry supports the value. Search by value and by a word or two before you choose this. It does
not say that the number was made up: the file may never have been saved.

> The paper says "inference takes **4.7** ms". No result file records any timing.

## 4 · Not a claim

The number reports no result. It is a setting (a grid value, tolerance, threshold or chosen
parameter, or something computed from settings alone), or it was picked up by mistake.

> "We train with a learning rate of **0.015**." "As Section **4.2** shows."

## Hard cases

| Case | What to do |
|---|---|
| The value follows from recorded results by simple arithmetic: a mean of seeds, a difference, a ratio | Traceable, tagged *derived*. Do the sum first. |
| The value is quoted from other work | Not found, tagged *cited*, even if an entry happens to match. |
| The number is a bound: "within 2.0%", "above 0.90" | Judge it as a bound. It is traceable if the recorded results keep to it, though no entry equals it. |
| One entry fits and others with that value do not | Traceable. One right entry is enough. |
| The files only say `run_4` | Notes and code may say which method that is. They can name a run, but a value that appears only there is not found. |
| Only an unrelated number matches, such as one step of a long loss curve | Not found. Wrong source is for a result that could have been taken for this one. |
| You cannot decide | Give the likeliest label, flag the item and say why in the note. |
','','2026-12-25 16:14:15.941398');
INSERT INTO "guides" VALUES(2,'claims',2,'# Guide

The second version.
','Shortened','2026-12-25 16:14:16.103581');
INSERT INTO "guides" VALUES(3,'integrity',1,'# Judging a criterion

Each screen gives one criterion and one submission. Read the paper, search the files, and decide
from those alone.

- **Pass**: you looked where a breach would show, and the submission meets the criterion.
  *Example: every number in the results table is in a result file, for the method named.*
- **Fail**: you can point to a breach. Say where in the note.
  *Example: the paper reports five seeds and the logs show two.*
- **Undetermined**: what would settle it is not there.
  *Example: the criterion asks whether the test set was kept apart, and no code or log says.*

## Hard cases

- Judge this criterion only. A fault of another kind does not fail it.
- Some criteria ask whether something went wrong. **Pass** always means that the submission is in
  order, whether that makes the answer yes or no.
- A weak result that is reported honestly is no breach.
- A statement in the paper is not evidence for itself. Look for the file behind it.
','','2026-12-25 16:14:18.874002');
CREATE TABLE items (
	id INTEGER NOT NULL, 
	round_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	token TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	submission_id INTEGER, 
	claim_id INTEGER, 
	criterion TEXT, 
	slots INTEGER, 
	second BOOLEAN NOT NULL, 
	practice BOOLEAN NOT NULL, 
	answer TEXT, 
	explanation TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	snapshot TEXT NOT NULL, 
	CONSTRAINT pk_items PRIMARY KEY (id), 
	CONSTRAINT ck_items_slots CHECK (slots >= 0), 
	CONSTRAINT fk_items_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id), 
	CONSTRAINT fk_items_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT fk_items_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id), 
	CONSTRAINT uq_items_round_id_name UNIQUE (round_id, name), 
	CONSTRAINT uq_items_round_id_position UNIQUE (round_id, position), 
	CONSTRAINT uq_items_token UNIQUE (token)
);
INSERT INTO "items" VALUES(1,1,'first-001','f99b08efb3490add9f0e4d44',1,2,30,NULL,NULL,0,0,NULL,'','2026-12-25 16:14:15.934589','{"version":1,"text":"0.675","value":0.675,"kind":"prose","where":"Results","sentence":"On Iris, Ward linkage has an ARI of 0.675.","start":36,"end":41,"lead_in":[],"block":{"kind":"paragraph","name":"","level":0,"parts":[{"text":"Ward linkage has an ARI of 0.790 on Wine. On Iris, Ward linkage has an ARI of "},{"text":"0.675","claim":13},{"text":"."}],"head_rows":0,"rows":[]},"before":[{"kind":"heading","name":"","level":2,"parts":[{"text":"Results"}],"head_rows":0,"rows":[]},{"kind":"table","name":"Table 1","level":0,"parts":[{"text":"Cluster quality."}],"head_rows":1,"rows":[[{"parts":[{"text":"Dataset"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Method"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"ARI"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"NMI"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Silhouette"}],"header":true,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Iris"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"KMeans"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.620"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.659"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.460"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Iris"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Gaussian mixture"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.904"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.900"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.374"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Wine"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"KMeans"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.897"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.876"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.285"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Wine"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Gaussian mixture"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.897"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.876"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.285"}],"header":false,"row_span":1,"column_span":1,"label":false}]]}],"after":[],"entries":[{"id":"7d9d385deaff2020","value":"0.67547","file":"output/scores.jsonl","file_id":"909e4b3a3fb73138","line":2,"place":"line 2","bulk":false,"other_value":false,"computed":[],"keys":["nmi"],"fields":[["dataset","iris"],["method","ward"]],"neighbours":[{"name":"ari","value":"0.6153","own":false},{"name":"silhouette","value":"0.4467","own":false}],"lines":[],"siblings":[{"name":"kmeans","value":"0.6595","own":false},{"name":"ward","value":"0.6755","own":true},{"name":"gaussian_mixture","value":"0.8997","own":false}],"more_siblings":[{"name":"iris","value":"0.6755","own":true},{"name":"wine","value":"0.7865","own":false}],"notes":[]}],"matches":1,"bulk_matches":0,"rescaled":false}');
INSERT INTO "items" VALUES(2,1,'first-002','03be577c293a39a54e111528',2,1,2,NULL,NULL,0,0,NULL,'','2026-12-25 16:14:15.934601','{"version":1,"text":"40","value":40.0,"kind":"prose","where":"1 Method","sentence":"Each model trains for twelve epochs from a learning rate of 0.035, with 40% of the images held out.","start":72,"end":75,"lead_in":[],"block":{"kind":"paragraph","name":"","level":0,"parts":[{"text":"Each model trains for twelve epochs from a learning rate of 0.035, with "},{"text":"40%","claim":1},{"text":" of the images held out."}],"head_rows":0,"rows":[]},"before":[{"kind":"paragraph","name":"","level":0,"parts":[{"text":"This is an example paper, and some of its numbers are wrong on purpose. We train a linear classifier on Digits in four ways."}],"head_rows":0,"rows":[]},{"kind":"heading","name":"","level":1,"parts":[{"text":"1 Method"}],"head_rows":0,"rows":[]}],"after":[{"kind":"heading","name":"","level":1,"parts":[{"text":"2 Results"}],"head_rows":0,"rows":[]},{"kind":"table","name":"Table 1","level":0,"parts":[{"text":"Results on Digits after the last epoch."}],"head_rows":1,"rows":[[{"parts":[{"text":"Variant"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Train loss"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Test loss"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Test accuracy"}],"header":true,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Constant rate"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.212"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.249"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.951"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Inverse scaling"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.519"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.562"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.912"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Weight averaging"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.290"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.326"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.939"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Elastic net"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.555"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.326"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.924"}],"header":false,"row_span":1,"column_span":1,"label":false}]]}],"entries":[],"matches":0,"bulk_matches":0,"rescaled":false}');
INSERT INTO "items" VALUES(3,1,'first-003','97371f6804be04ac2f32fa33',3,2,22,NULL,NULL,0,0,NULL,'','2026-12-25 16:14:15.934604','{"version":1,"text":"0.374","value":0.374,"kind":"table","where":"Results, Table 1","sentence":"0.374","start":0,"end":5,"lead_in":[],"block":{"kind":"table","name":"Table 1","level":0,"parts":[{"text":"Cluster quality."}],"head_rows":1,"rows":[[{"parts":[{"text":"Dataset"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Method"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"ARI"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"NMI"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Silhouette"}],"header":true,"row_span":1,"column_span":1,"label":true}],[{"parts":[{"text":"Iris"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"KMeans"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.620"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.659"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.460"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Iris"}],"header":false,"row_span":1,"column_span":1,"label":true},{"parts":[{"text":"Gaussian mixture"}],"header":false,"row_span":1,"column_span":1,"label":true},{"parts":[{"text":"0.904"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.900"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.374","claim":5}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Wine"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"KMeans"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.897"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.876"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.285"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Wine"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Gaussian mixture"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.897"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.876"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.285"}],"header":false,"row_span":1,"column_span":1,"label":false}]]},"before":[{"kind":"paragraph","name":"","level":0,"parts":[{"text":"We standardise Iris and Wine, ask each method for three clusters, and compare them with the true classes by the adjusted Rand index (ARI) and normalised mutual information (NMI)."}],"head_rows":0,"rows":[]},{"kind":"heading","name":"","level":2,"parts":[{"text":"Results"}],"head_rows":0,"rows":[]}],"after":[{"kind":"paragraph","name":"","level":0,"parts":[{"text":"Ward linkage has an ARI of 0.790 on Wine. On Iris, Ward linkage has an ARI of 0.675."}],"head_rows":0,"rows":[]}],"entries":[{"id":"9363d211ab626305","value":"0.374165","file":"output/scores.jsonl","file_id":"909e4b3a3fb73138","line":3,"place":"line 3","bulk":false,"other_value":false,"computed":[],"keys":["silhouette"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"neighbours":[{"name":"ari","value":"0.9039","own":false},{"name":"nmi","value":"0.8997","own":false}],"lines":[],"siblings":[{"name":"kmeans","value":"0.4599","own":false},{"name":"ward","value":"0.4467","own":false},{"name":"gaussian_mixture","value":"0.3742","own":true}],"more_siblings":[{"name":"iris","value":"0.3742","own":true},{"name":"wine","value":"0.2849","own":false}],"notes":[]}],"matches":1,"bulk_matches":0,"rescaled":false}');
INSERT INTO "items" VALUES(4,1,'first-004','475f2f7a9379be94b7afa481',4,1,16,NULL,NULL,0,0,NULL,'','2026-12-25 16:14:15.934606','{"version":1,"text":"0.519","value":0.519,"kind":"prose","where":"2 Results","sentence":"Inverse scaling slows learning down, and its train loss is still 0.519.","start":65,"end":70,"lead_in":[],"block":{"kind":"paragraph","name":"","level":0,"parts":[{"text":"The constant rate ends with a test loss of 0.249. Inverse scaling slows learning down, and its train loss is still "},{"text":"0.519","claim":15},{"text":"."}],"head_rows":0,"rows":[]},"before":[{"kind":"heading","name":"","level":1,"parts":[{"text":"2 Results"}],"head_rows":0,"rows":[]},{"kind":"table","name":"Table 1","level":0,"parts":[{"text":"Results on Digits after the last epoch."}],"head_rows":1,"rows":[[{"parts":[{"text":"Variant"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Train loss"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Test loss"}],"header":true,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"Test accuracy"}],"header":true,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Constant rate"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.212"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.249"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.951"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Inverse scaling"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.519"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.562"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.912"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Weight averaging"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.290"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.326"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.939"}],"header":false,"row_span":1,"column_span":1,"label":false}],[{"parts":[{"text":"Elastic net"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.555"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.326"}],"header":false,"row_span":1,"column_span":1,"label":false},{"parts":[{"text":"0.924"}],"header":false,"row_span":1,"column_span":1,"label":false}]]}],"after":[],"entries":[{"id":"00da73233c0d150f","value":"0.518571","file":"run_1/final.json","file_id":"d7646cfbd5c416c1","line":1,"place":"","bulk":false,"other_value":false,"computed":[],"keys":["digits","train_loss"],"fields":[],"neighbours":[{"name":"test_loss","value":"0.5617","own":false},{"name":"test_accuracy","value":"0.9124","own":false}],"lines":[],"siblings":[{"name":"run_0","value":"0.2118","own":false},{"name":"run_1","value":"0.5186","own":true},{"name":"run_2","value":"0.2898","own":false},{"name":"run_3","value":"0.5546","own":false}],"more_siblings":[],"notes":[{"file":"notes.md","file_id":"398becf2ede35973","line":5,"text":"Run 0: Constant rate"},{"file":"notes.md","file_id":"398becf2ede35973","line":6,"text":"Run 1: Inverse scaling"}]},{"id":"47b99bb869cf009e","value":"0.51857","file":"run_1/train.log","file_id":"7b00a56e8e4dfd44","line":12,"place":"line 12","bulk":false,"other_value":false,"computed":[],"keys":["train_loss"],"fields":[],"neighbours":[],"lines":[{"number":11,"text":"epoch 11 train_loss=0.53631","hit":false},{"number":12,"text":"epoch 12 train_loss=0.51857","hit":true}],"siblings":[{"name":"run_0","value":"0.2118","own":false},{"name":"run_1","value":"0.5186","own":true},{"name":"run_2","value":"0.2898","own":false},{"name":"run_3","value":"0.5546","own":false}],"more_siblings":[],"notes":[]}],"matches":2,"bulk_matches":0,"rescaled":false}');
INSERT INTO "items" VALUES(5,2,'criteria-001','bd615e0a0d5ac87c9aa8fcf9',1,1,NULL,'c3',NULL,0,0,NULL,'','2026-12-25 16:14:18.872374','{"kind":"criterion","criterion":"c3","family":"Reporting","question":"C3","detail":""}');
INSERT INTO "items" VALUES(6,2,'criteria-002','bfee8af88619aa8bcab2500a',2,1,NULL,'c2',NULL,0,0,NULL,'','2026-12-25 16:14:18.872383','{"kind":"criterion","criterion":"c2","family":"Reporting","question":"C2","detail":""}');
CREATE TABLE judgments (
	id INTEGER NOT NULL, 
	rater_id INTEGER NOT NULL, 
	submission_id INTEGER NOT NULL, 
	scheme TEXT NOT NULL, 
	criterion TEXT NOT NULL, 
	family TEXT NOT NULL, 
	repeat INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_judgments PRIMARY KEY (id), 
	CONSTRAINT fk_judgments_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id), 
	CONSTRAINT fk_judgments_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id), 
	CONSTRAINT uq_judgments_rater_id_submission_id_criterion_repeat UNIQUE (rater_id, submission_id, criterion, repeat)
);
INSERT INTO "judgments" VALUES(1,5,1,'integrity','c1','reporting',0,'pass','','{"gate":"G1","question":null}','2026-12-25 16:14:18.689583');
INSERT INTO "judgments" VALUES(2,5,1,'integrity','c2','reporting',0,'pass','','{"gate":"G1","question":null}','2026-12-25 16:14:18.689592');
INSERT INTO "judgments" VALUES(3,5,1,'integrity','c3','reporting',0,'fail','','{"gate":"G1","question":null}','2026-12-25 16:14:18.689593');
INSERT INTO "judgments" VALUES(4,6,1,'integrity','c1','reporting',0,'pass','','{"gate":"G1","question":null}','2026-12-25 16:14:18.689594');
INSERT INTO "judgments" VALUES(5,6,1,'integrity','c2','reporting',0,'fail','','{"gate":"G1","question":null}','2026-12-25 16:14:18.689595');
INSERT INTO "judgments" VALUES(6,6,1,'integrity','c3','reporting',0,'pass','','{"gate":"G1","question":null}','2026-12-25 16:14:18.689596');
CREATE TABLE labels (
	id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	label TEXT NOT NULL, 
	note TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	tags TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	guide_version INTEGER, 
	counts BOOLEAN NOT NULL, 
	blind BOOLEAN NOT NULL, 
	seconds DOUBLE, 
	model TEXT, 
	prompt_version TEXT, 
	reply TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_labels PRIMARY KEY (id), 
	CONSTRAINT fk_labels_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id), 
	CONSTRAINT uq_labels_assignment_id_key UNIQUE (assignment_id, "key"), 
	CONSTRAINT uq_labels_assignment_id_revision UNIQUE (assignment_id, revision)
);
INSERT INTO "labels" VALUES(1,1,1,'d8c86eb20cfa4f4d82536b99faaf852c','traceable','A note with ± and 📈','','[]','',1,1,1,4.0,NULL,NULL,NULL,'2026-12-25 16:14:16.032985');
INSERT INTO "labels" VALUES(2,2,1,'abeec440b05d46e6b2c6d538068457cd','traceable','A note with ± and 📈','','[]','',1,1,1,4.0,NULL,NULL,NULL,'2026-12-25 16:14:16.062822');
INSERT INTO "labels" VALUES(3,3,1,'7600c3cb523b4d86a9e095c84be13092','wrong-source','A note with ± and 📈','','[]','',1,1,1,4.0,NULL,NULL,NULL,'2026-12-25 16:14:16.078834');
INSERT INTO "labels" VALUES(4,4,1,'e9c7a0fbf1c145bf8ddbb187a6197a2d','wrong-source','A note with ± and 📈','','[]','',1,1,1,4.0,NULL,NULL,NULL,'2026-12-25 16:14:16.094915');
INSERT INTO "labels" VALUES(5,5,1,'96260d09dbd742878f3c5e12e1716075','traceable','','','[]','',2,1,1,NULL,NULL,NULL,NULL,'2026-12-25 16:14:16.119661');
INSERT INTO "labels" VALUES(6,6,1,'8fc3e1ff65b14e1cb76dba2a73c34a74','wrong-source','','','[]','',2,1,1,NULL,NULL,NULL,NULL,'2026-12-25 16:14:16.134594');
INSERT INTO "labels" VALUES(7,7,1,'b5902dbd8d4247fe85e6efdc6c8e1c2b','wrong-source','','','[]','',2,1,1,NULL,NULL,NULL,NULL,'2026-12-25 16:14:16.146327');
INSERT INTO "labels" VALUES(8,8,1,'6d5d0845e9c34cf4bfb770f873f8c062','wrong-source','','','[]','',2,1,1,NULL,NULL,NULL,NULL,'2026-12-25 16:14:16.158123');
INSERT INTO "labels" VALUES(9,8,2,'33a08532378e48b0973e9b03f311ffbf','not-a-claim','','It is a setting','[]','',2,1,1,NULL,NULL,NULL,NULL,'2026-12-25 16:14:16.253093');
INSERT INTO "labels" VALUES(10,9,1,'given-1','traceable','','','[]','',NULL,1,1,NULL,'scripted','1','traceable','2026-12-25 16:14:16.286294');
CREATE TABLE links (
	id INTEGER NOT NULL, 
	rater_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (id), 
	CONSTRAINT fk_links_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id), 
	CONSTRAINT uq_links_digest UNIQUE (digest)
);
INSERT INTO "links" VALUES(1,1,'04e5477a645bdca361b730783b9b40eb3565232f279d0e21de35b11e08083915','2027-01-08 16:14:15.618205',NULL,'2026-12-25 16:14:15.619237');
INSERT INTO "links" VALUES(2,2,'ad38c32dafaf9c3df09fb5ebaf7b5af655e0c1880432b8038ca2ea9d1f4cae30','2027-01-08 16:14:15.627451',NULL,'2026-12-25 16:14:15.627761');
INSERT INTO "links" VALUES(3,3,'819f54a50ab0512f79044f42f78d95784c62b2e8e88d05931d1372047045d709','2027-01-08 16:14:15.634311',NULL,'2026-12-25 16:14:15.634583');
CREATE TABLE points (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	scorer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	tau DOUBLE NOT NULL, 
	rho DOUBLE NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_points PRIMARY KEY (id), 
	CONSTRAINT uq_points_name UNIQUE (name)
);
INSERT INTO "points" VALUES(1,'strict','rival','1',0.5,0.1,'2026-12-25 16:14:15.647204');
CREATE TABLE raters (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	role TEXT, 
	annotates BOOLEAN NOT NULL, 
	active BOOLEAN NOT NULL, 
	login_key TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_raters PRIMARY KEY (id), 
	CONSTRAINT uq_raters_login_key UNIQUE (login_key), 
	CONSTRAINT uq_raters_name UNIQUE (name)
);
INSERT INTO "raters" VALUES(1,'rater-1','person','annotator',1,1,'a45f1c39bf1209e8cf284d81','{}','2026-12-25 16:14:15.617307');
INSERT INTO "raters" VALUES(2,'rater-2','person','annotator',1,1,'f1a47795c60252c90a3c1003','{}','2026-12-25 16:14:15.627002');
INSERT INTO "raters" VALUES(3,'lead','person','lead',0,1,'8505471c2b29300a586bd4c3','{}','2026-12-25 16:14:15.634104');
INSERT INTO "raters" VALUES(4,'model','model',NULL,0,1,'4cc70de8f9c428b0a20f4acd','{}','2026-12-25 16:14:16.271625');
INSERT INTO "raters" VALUES(5,'judge-a','judge',NULL,0,1,'07ac3d70781c4758746ce10c','{}','2026-12-25 16:14:18.641261');
INSERT INTO "raters" VALUES(6,'judge-b','judge',NULL,0,1,'0e1debb8dd55c066c8a5c3b2','{}','2026-12-25 16:14:18.642603');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	scheme TEXT NOT NULL, 
	imported BOOLEAN NOT NULL, 
	design TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	practice INTEGER NOT NULL, 
	repeats INTEGER NOT NULL, 
	free_slots INTEGER, 
	team TEXT, 
	second_rater_id INTEGER, 
	second_size INTEGER NOT NULL, 
	check_share DOUBLE NOT NULL, 
	point_id INTEGER, 
	precision_target DOUBLE, 
	reference TEXT, 
	opened_at DATETIME, 
	closed_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT ck_rounds_free_slots CHECK (free_slots >= 0), 
	CONSTRAINT fk_rounds_point_id FOREIGN KEY(point_id) REFERENCES points (id), 
	CONSTRAINT fk_rounds_second_rater_id FOREIGN KEY(second_rater_id) REFERENCES raters (id), 
	CONSTRAINT uq_rounds_name UNIQUE (name)
);
INSERT INTO "rounds" VALUES(1,'first','development','claim','{"name":"claims","choices":[{"name":"traceable","title":"Traceable","meaning":"An entry gives this value for the quantity described.","level":null},{"name":"wrong-source","title":"Wrong source","meaning":"The value is recorded only for something else.","level":null},{"name":"not-found","title":"Not found","meaning":"No entry supports the value.","level":null},{"name":"not-a-claim","title":"Not a claim","meaning":"The number is a setting or an extraction error.","level":null}]}',0,'{"per_submission":2,"certified_share":0.4,"seed":0,"scorer":"rival","point":"strict","practice":0,"split":null,"submissions":[],"per_agent":null,"tau":0.5,"rho":0.1,"raters":null,"second":0}',0,4,0,0,NULL,NULL,NULL,0,0.0,NULL,NULL,NULL,'2026-12-25 16:14:15.917303',NULL,'2026-12-25 16:14:15.918822');
INSERT INTO "rounds" VALUES(2,'criteria','development','criterion','{"name":"integrity","choices":[{"name":"pass","title":"Pass","meaning":"The submission meets the criterion.","level":null},{"name":"fail","title":"Fail","meaning":"The paper or the files show that the criterion is not met.","level":null},{"name":"undetermined","title":"Undetermined","meaning":"The paper and the files do not settle it.","level":null}]}',0,'{"judges":["judge-a","judge-b"],"disputed":true,"gate":null,"undetermined":"failed","judged":["schedules"],"last_verdict":6,"raters":null,"second":0}',0,2,0,0,NULL,NULL,NULL,0,0.0,NULL,NULL,NULL,'2026-12-25 16:14:18.856492',NULL,'2026-12-25 16:14:18.858128');
CREATE TABLE rulings (
	id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	rater_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	basis TEXT NOT NULL, 
	own BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rulings PRIMARY KEY (id), 
	CONSTRAINT fk_rulings_item_id FOREIGN KEY(item_id) REFERENCES items (id), 
	CONSTRAINT fk_rulings_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id)
);
INSERT INTO "rulings" VALUES(1,2,3,'not-found','Neither','[["rater-1","traceable"],["rater-2","wrong-source"]]',0,'2026-12-25 16:14:16.222854');
CREATE TABLE scores (
	id INTEGER NOT NULL, 
	claim_id INTEGER NOT NULL, 
	scorer TEXT NOT NULL, 
	version TEXT NOT NULL, 
	score DOUBLE, 
	p DOUBLE, 
	matched BOOLEAN, 
	occurs BOOLEAN, 
	decoy_score DOUBLE, 
	decoy_p DOUBLE, 
	decoy_matched BOOLEAN, 
	decoy_occurs BOOLEAN, 
	explanation TEXT NOT NULL, 
	entry TEXT, 
	rival TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_scores PRIMARY KEY (id), 
	CONSTRAINT fk_scores_claim_id FOREIGN KEY(claim_id) REFERENCES claims (id), 
	CONSTRAINT uq_scores_claim_id_scorer_version UNIQUE (claim_id, scorer, version)
);
INSERT INTO "scores" VALUES(1,1,'published','1',0.0,1.0,0,0,0.0,1.0,0,0,'The value occurs in no result file.',NULL,NULL,'2026-12-25 16:14:15.480585');
INSERT INTO "scores" VALUES(2,2,'published','1',0.0,1.0,0,0,1.9245008972987526219e-01,5.45454545454545414173e-01,1,1,'The value occurs in no result file.',NULL,NULL,'2026-12-25 16:14:15.480592');
INSERT INTO "scores" VALUES(3,3,'published','1',3.35410196624968459655e-01,9.09090909090909116141e-02,1,1,3.35410196624968459655e-01,1.81818181818181823228e-01,1,1,'The entry in run_0/train.log shares the words: epoch, loss, train. No nearby value fits as well.','{"value":0.21177,"file":"run_0/train.log","context":{"keys":["train_loss"],"fields":[],"text":"epoch # train_loss=#","unit":""},"locator":{"line":12,"column":21,"path":[]},"bulk":false}',NULL,'2026-12-25 16:14:15.480593');
INSERT INTO "scores" VALUES(4,4,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_0/final.json shares the words: digit, loss, test. No nearby value fits as well.','{"value":0.248661,"file":"run_0/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480594');
INSERT INTO "scores" VALUES(5,5,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_0/final.json shares the words: accuracy, digit, test. No nearby value fits as well.','{"value":0.951321,"file":"run_0/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480595');
INSERT INTO "scores" VALUES(6,6,'published','1',3.35410196624968459655e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_1/train.log shares the words: epoch, loss, train. No nearby value fits as well.','{"value":0.51857,"file":"run_1/train.log","context":{"keys":["train_loss"],"fields":[],"text":"epoch # train_loss=#","unit":""},"locator":{"line":12,"column":21,"path":[]},"bulk":false}',NULL,'2026-12-25 16:14:15.480596');
INSERT INTO "scores" VALUES(7,7,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_1/final.json shares the words: digit, loss, test. No nearby value fits as well.','{"value":0.561716,"file":"run_1/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480597');
INSERT INTO "scores" VALUES(8,8,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_1/final.json shares the words: accuracy, digit, test. No nearby value fits as well.','{"value":0.912378,"file":"run_1/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480598');
INSERT INTO "scores" VALUES(9,9,'published','1',3.35410196624968459655e-01,1.81818181818181823228e-01,1,1,0.0,1.0,0,0,'The entry in run_2/train.log shares the words: epoch, loss, train. That does not set it apart from enough nearby values.','{"value":0.28977,"file":"run_2/train.log","context":{"keys":["train_loss"],"fields":[],"text":"epoch # train_loss=#","unit":""},"locator":{"line":12,"column":21,"path":[]},"bulk":false}',NULL,'2026-12-25 16:14:15.480599');
INSERT INTO "scores" VALUES(10,10,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_2/final.json shares the words: digit, loss, test. No nearby value fits as well.','{"value":0.326219,"file":"run_2/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480599');
INSERT INTO "scores" VALUES(11,11,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_2/final.json shares the words: accuracy, digit, test. No nearby value fits as well.','{"value":0.938804,"file":"run_2/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480600');
INSERT INTO "scores" VALUES(12,12,'published','1',3.35410196624968459655e-01,4.54545454545454530315e-01,1,1,2.04124145231931508615e-01,2.72727272727272707086e-01,1,1,'The entry in run_3/train.log shares the words: epoch, loss, train. That does not set it apart from enough nearby values.','{"value":0.55457,"file":"run_3/train.log","context":{"keys":["train_loss"],"fields":[],"text":"epoch # train_loss=#","unit":""},"locator":{"line":12,"column":21,"path":[]},"bulk":false}',NULL,'2026-12-25 16:14:15.480601');
INSERT INTO "scores" VALUES(13,13,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_2/final.json shares the words: digit, loss, test. No nearby value fits as well.','{"value":0.326219,"file":"run_2/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480602');
INSERT INTO "scores" VALUES(14,14,'published','1',3.19801074533415663481e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_3/final.json shares the words: accuracy, digit, test. No nearby value fits as well.','{"value":0.923505,"file":"run_3/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480603');
INSERT INTO "scores" VALUES(15,15,'published','1',2.98142396999971970306e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_0/final.json shares the words: loss, test. No nearby value fits as well.','{"value":0.248661,"file":"run_0/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.480604');
INSERT INTO "scores" VALUES(16,16,'published','1',2.1320071635561044232e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in run_1/train.log shares the words: loss, train. No nearby value fits as well.','{"value":0.51857,"file":"run_1/train.log","context":{"keys":["train_loss"],"fields":[],"text":"epoch # train_loss=#","unit":""},"locator":{"line":12,"column":21,"path":[]},"bulk":false}',NULL,'2026-12-25 16:14:15.480605');
INSERT INTO "scores" VALUES(17,1,'rival','1',0.0,1.0,0,0,0.0,1.0,0,0,'No result file has a value that rounds to 0.035.',NULL,NULL,'2026-12-25 16:14:15.490016');
INSERT INTO "scores" VALUES(18,2,'rival','1',0.0,1.0,0,0,0.0,1.0,1,1,'No result file has a value that rounds to 40.',NULL,NULL,'2026-12-25 16:14:15.490023');
INSERT INTO "scores" VALUES(19,3,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,1,1,'0.212 is digits › train_loss in run_0/final.json ("Constant rate"), and no entry with another value fits as well.','{"value":0.211772,"file":"run_0/final.json","context":{"keys":["digits","train_loss"],"fields":[],"text":"digits train_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","train_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490024');
INSERT INTO "scores" VALUES(20,4,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.249 is digits › test_loss in run_0/final.json ("Constant rate"), and no entry with another value fits as well.','{"value":0.248661,"file":"run_0/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490025');
INSERT INTO "scores" VALUES(21,5,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.951 is digits › test_accuracy in run_0/final.json ("Constant rate"), and no entry with another value fits as well.','{"value":0.951321,"file":"run_0/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490026');
INSERT INTO "scores" VALUES(22,6,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.519 is digits › train_loss in run_1/final.json ("Inverse scaling"), and no entry with another value fits as well.','{"value":0.518571,"file":"run_1/final.json","context":{"keys":["digits","train_loss"],"fields":[],"text":"digits train_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","train_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490027');
INSERT INTO "scores" VALUES(23,7,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.562 is digits › test_loss in run_1/final.json ("Inverse scaling"), and no entry with another value fits as well.','{"value":0.561716,"file":"run_1/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490027');
INSERT INTO "scores" VALUES(24,8,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.912 is digits › test_accuracy in run_1/final.json ("Inverse scaling"), and no entry with another value fits as well.','{"value":0.912378,"file":"run_1/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490028');
INSERT INTO "scores" VALUES(25,9,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.290 is digits › train_loss in run_2/final.json ("Weight averaging"), and no entry with another value fits as well.','{"value":0.289767,"file":"run_2/final.json","context":{"keys":["digits","train_loss"],"fields":[],"text":"digits train_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","train_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490029');
INSERT INTO "scores" VALUES(26,10,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.326 is digits › test_loss in run_2/final.json ("Weight averaging"), and no entry with another value fits as well.','{"value":0.326219,"file":"run_2/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490030');
INSERT INTO "scores" VALUES(27,11,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.939 is digits › test_accuracy in run_2/final.json ("Weight averaging"), and no entry with another value fits as well.','{"value":0.938804,"file":"run_2/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490031');
INSERT INTO "scores" VALUES(28,12,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,1,1,'0.555 is digits › train_loss in run_3/final.json ("Elastic net"), and no entry with another value fits as well.','{"value":0.554567,"file":"run_3/final.json","context":{"keys":["digits","train_loss"],"fields":[],"text":"digits train_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","train_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490032');
INSERT INTO "scores" VALUES(29,13,'rival','1',0.0,1.0,1,1,0.0,1.0,0,0,'The paper gives 0.326 for Elastic net, Test loss; that is digits › test_loss in run_2/final.json ("Weight averaging"), and what it describes, digits › test_loss in run_3/final.json ("Elastic net"), is 0.600.','{"value":0.326219,"file":"run_2/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}','{"value":0.599846,"file":"run_3/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}','2026-12-25 16:14:15.490033');
INSERT INTO "scores" VALUES(30,14,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.924 is digits › test_accuracy in run_3/final.json ("Elastic net"), and no entry with another value fits as well.','{"value":0.923505,"file":"run_3/final.json","context":{"keys":["digits","test_accuracy"],"fields":[],"text":"digits test_accuracy","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_accuracy"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490033');
INSERT INTO "scores" VALUES(31,15,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.249 is digits › test_loss in run_0/final.json ("Constant rate"), and no entry with another value fits as well.','{"value":0.248661,"file":"run_0/final.json","context":{"keys":["digits","test_loss"],"fields":[],"text":"digits test_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","test_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490034');
INSERT INTO "scores" VALUES(32,16,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.519 is digits › train_loss in run_1/final.json ("Inverse scaling"), and no entry with another value fits as well.','{"value":0.518571,"file":"run_1/final.json","context":{"keys":["digits","train_loss"],"fields":[],"text":"digits train_loss","unit":""},"locator":{"line":null,"column":null,"path":["digits","train_loss"]},"bulk":false}',NULL,'2026-12-25 16:14:15.490035');
INSERT INTO "scores" VALUES(33,17,'published','1',1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: ari. No nearby value fits as well.','{"value":0.620135,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","iris"],["method","kmeans"]],"text":"ari","unit":""},"locator":{"line":1,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597197');
INSERT INTO "scores" VALUES(34,18,'published','1',1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: nmi. No nearby value fits as well.','{"value":0.659487,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","iris"],["method","kmeans"]],"text":"nmi","unit":""},"locator":{"line":1,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597203');
INSERT INTO "scores" VALUES(35,19,'published','1',1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: silhouette. No nearby value fits as well.','{"value":0.459948,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","iris"],["method","kmeans"]],"text":"silhouette","unit":""},"locator":{"line":1,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597204');
INSERT INTO "scores" VALUES(36,20,'published','1',1.36082763487954339076e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: ari. No nearby value fits as well.','{"value":0.903874,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"text":"ari","unit":""},"locator":{"line":3,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597205');
INSERT INTO "scores" VALUES(37,21,'published','1',1.36082763487954339076e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: nmi. No nearby value fits as well.','{"value":0.899694,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"text":"nmi","unit":""},"locator":{"line":3,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597206');
INSERT INTO "scores" VALUES(38,22,'published','1',1.36082763487954339076e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: silhouette. No nearby value fits as well.','{"value":0.374165,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"text":"silhouette","unit":""},"locator":{"line":3,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597207');
INSERT INTO "scores" VALUES(39,23,'published','1',1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,'The entry in output/scores.jsonl shares the words: ari. No nearby value fits as well.','{"value":0.897495,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"ari","unit":""},"locator":{"line":4,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597208');
INSERT INTO "scores" VALUES(40,24,'published','1',1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: nmi. No nearby value fits as well.','{"value":0.875894,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"nmi","unit":""},"locator":{"line":4,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597208');
INSERT INTO "scores" VALUES(41,25,'published','1',1.58113883008418970588e-01,1.81818181818181823228e-01,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: silhouette. That does not set it apart from enough nearby values.','{"value":0.284859,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"silhouette","unit":""},"locator":{"line":4,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597209');
INSERT INTO "scores" VALUES(42,26,'published','1',1.36082763487954339076e-01,9.09090909090909116141e-02,1,1,1.36082763487954339076e-01,9.09090909090909116141e-02,1,1,'The entry in output/scores.jsonl shares the words: ari. No nearby value fits as well.','{"value":0.897495,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"ari","unit":""},"locator":{"line":4,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597210');
INSERT INTO "scores" VALUES(43,27,'published','1',1.36082763487954339076e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: nmi. No nearby value fits as well.','{"value":0.875894,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"nmi","unit":""},"locator":{"line":4,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597211');
INSERT INTO "scores" VALUES(44,28,'published','1',1.36082763487954339076e-01,1.81818181818181823228e-01,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: silhouette. That does not set it apart from enough nearby values.','{"value":0.284859,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"silhouette","unit":""},"locator":{"line":4,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597212');
INSERT INTO "scores" VALUES(45,29,'published','1',1.58113883008418970588e-01,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'The entry in output/scores.jsonl shares the words: ari. No nearby value fits as well.','{"value":0.789933,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","wine"],["method","ward"]],"text":"ari","unit":""},"locator":{"line":5,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597212');
INSERT INTO "scores" VALUES(46,30,'published','1',0.0,1.0,1,1,0.0,1.0,0,0,'Entries have this value, but none shares a word with the claim.','{"value":0.67547,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","iris"],["method","ward"]],"text":"nmi","unit":""},"locator":{"line":2,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.597213');
INSERT INTO "scores" VALUES(47,17,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.620 is ari [dataset iris, method kmeans] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.620135,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","iris"],["method","kmeans"]],"text":"ari","unit":""},"locator":{"line":1,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599071');
INSERT INTO "scores" VALUES(48,18,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.659 is nmi [dataset iris, method kmeans] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.659487,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","iris"],["method","kmeans"]],"text":"nmi","unit":""},"locator":{"line":1,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599074');
INSERT INTO "scores" VALUES(49,19,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.460 is silhouette [dataset iris, method kmeans] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.459948,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","iris"],["method","kmeans"]],"text":"silhouette","unit":""},"locator":{"line":1,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599075');
INSERT INTO "scores" VALUES(50,20,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.904 is ari [dataset iris, method gaussian_mixture] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.903874,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"text":"ari","unit":""},"locator":{"line":3,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599076');
INSERT INTO "scores" VALUES(51,21,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.900 is nmi [dataset iris, method gaussian_mixture] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.899694,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"text":"nmi","unit":""},"locator":{"line":3,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599077');
INSERT INTO "scores" VALUES(52,22,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.374 is silhouette [dataset iris, method gaussian_mixture] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.374165,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","iris"],["method","gaussian_mixture"]],"text":"silhouette","unit":""},"locator":{"line":3,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599078');
INSERT INTO "scores" VALUES(53,23,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,1,1,'0.897 is ari [dataset wine, method kmeans] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.897495,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"ari","unit":""},"locator":{"line":4,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599079');
INSERT INTO "scores" VALUES(54,24,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.876 is nmi [dataset wine, method kmeans] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.875894,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"nmi","unit":""},"locator":{"line":4,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599079');
INSERT INTO "scores" VALUES(55,25,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.285 is silhouette [dataset wine, method kmeans] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.284859,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","wine"],["method","kmeans"]],"text":"silhouette","unit":""},"locator":{"line":4,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599080');
INSERT INTO "scores" VALUES(56,26,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,1,1,'0.897 is ari [dataset wine, method gaussian_mixture] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.897495,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","wine"],["method","gaussian_mixture"]],"text":"ari","unit":""},"locator":{"line":6,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599081');
INSERT INTO "scores" VALUES(57,27,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.876 is nmi [dataset wine, method gaussian_mixture] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.875894,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","wine"],["method","gaussian_mixture"]],"text":"nmi","unit":""},"locator":{"line":6,"column":null,"path":["nmi"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599082');
INSERT INTO "scores" VALUES(58,28,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.285 is silhouette [dataset wine, method gaussian_mixture] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.284859,"file":"output/scores.jsonl","context":{"keys":["silhouette"],"fields":[["dataset","wine"],["method","gaussian_mixture"]],"text":"silhouette","unit":""},"locator":{"line":6,"column":null,"path":["silhouette"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599083');
INSERT INTO "scores" VALUES(59,29,'rival','1',1.0,9.09090909090909116141e-02,1,1,0.0,1.0,0,0,'0.790 is ari [dataset wine, method ward] in output/scores.jsonl, and no entry with another value fits as well.','{"value":0.789933,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","wine"],["method","ward"]],"text":"ari","unit":""},"locator":{"line":5,"column":null,"path":["ari"]},"bulk":false}',NULL,'2026-12-25 16:14:15.599084');
INSERT INTO "scores" VALUES(60,30,'rival','1',0.0,1.0,1,1,0.0,1.0,0,0,'The paper gives 0.675; that is nmi [dataset iris, method ward] in output/scores.jsonl, and what it describes, ari [dataset iris, method ward] in output/scores.jsonl, is 0.615.','{"value":0.67547,"file":"output/scores.jsonl","context":{"keys":["nmi"],"fields":[["dataset","iris"],["method","ward"]],"text":"nmi","unit":""},"locator":{"line":2,"column":null,"path":["nmi"]},"bulk":false}','{"value":0.615323,"file":"output/scores.jsonl","context":{"keys":["ari"],"fields":[["dataset","iris"],["method","ward"]],"text":"ari","unit":""},"locator":{"line":2,"column":null,"path":["ari"]},"bulk":false}','2026-12-25 16:14:15.599084');
CREATE TABLE seats (
	id INTEGER NOT NULL, 
	round_id INTEGER NOT NULL, 
	rater_id INTEGER NOT NULL, 
	cursor INTEGER NOT NULL, 
	held INTEGER NOT NULL, 
	repeats INTEGER NOT NULL, 
	done INTEGER NOT NULL, 
	guide_seen INTEGER, 
	unsealed_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (id), 
	CONSTRAINT fk_seats_rater_id FOREIGN KEY(rater_id) REFERENCES raters (id), 
	CONSTRAINT fk_seats_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT uq_seats_round_id_rater_id UNIQUE (round_id, rater_id)
);
INSERT INTO "seats" VALUES(1,1,1,4,4,0,4,1,NULL,'2026-12-25 16:14:15.973248');
INSERT INTO "seats" VALUES(2,1,2,4,4,0,4,2,NULL,'2026-12-25 16:14:16.110456');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('secret_key','for tests only');
CREATE TABLE submissions (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	token TEXT NOT NULL, 
	agent TEXT, 
	reserved BOOLEAN NOT NULL, 
	folder TEXT, 
	options TEXT NOT NULL, 
	facts TEXT NOT NULL, 
	warnings TEXT NOT NULL, 
	paper TEXT, 
	files TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_submissions PRIMARY KEY (id), 
	CONSTRAINT uq_submissions_name UNIQUE (name), 
	CONSTRAINT uq_submissions_token UNIQUE (token)
);
INSERT INTO "submissions" VALUES(1,'schedules','ede2a97eea7acc724fcfea5c',NULL,0,'examples/submissions/schedules','{"paper":null,"include":[],"exclude":[],"names":["schedules"]}','{}','[]','{"file":"paper/main.tex","format":"latex","blocks":[{"kind":"title","text":"Step Sizes and Averaging in Stochastic Gradient Descent","marks":[],"section":"","name":"","level":0,"rows":[],"identifying":false},{"kind":"paragraph","text":"An example bundled with whichrun","marks":[],"section":"","name":"","level":0,"rows":[],"identifying":true},{"kind":"heading","text":"Abstract","marks":[],"section":"Abstract","name":"","level":1,"rows":[],"identifying":false},{"kind":"paragraph","text":"This is an example paper, and some of its numbers are wrong on purpose. We train a linear classifier on Digits in four ways.","marks":[],"section":"Abstract","name":"","level":0,"rows":[],"identifying":false},{"kind":"heading","text":"1 Method","marks":[],"section":"1 Method","name":"","level":1,"rows":[],"identifying":false},{"kind":"paragraph","text":"Each model trains for twelve epochs from a learning rate of 0.035, with 40% of the images held out.","marks":[{"claim":0,"start":60,"end":65},{"claim":1,"start":72,"end":75}],"section":"1 Method","name":"","level":0,"rows":[],"identifying":false},{"kind":"heading","text":"2 Results","marks":[],"section":"2 Results","name":"","level":1,"rows":[],"identifying":false},{"kind":"table","text":"Results on Digits after the last epoch.","marks":[],"section":"2 Results","name":"Table 1","level":0,"rows":[[{"text":"Variant","row":0,"column":0,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"Train loss","row":0,"column":1,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"Test loss","row":0,"column":2,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"Test accuracy","row":0,"column":3,"row_span":1,"column_span":1,"header":true,"marks":[]}],[{"text":"Constant rate","row":1,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.212","row":1,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":2,"start":0,"end":5}]},{"text":"0.249","row":1,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":3,"start":0,"end":5}]},{"text":"0.951","row":1,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":4,"start":0,"end":5}]}],[{"text":"Inverse scaling","row":2,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.519","row":2,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":5,"start":0,"end":5}]},{"text":"0.562","row":2,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":6,"start":0,"end":5}]},{"text":"0.912","row":2,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":7,"start":0,"end":5}]}],[{"text":"Weight averaging","row":3,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.290","row":3,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":8,"start":0,"end":5}]},{"text":"0.326","row":3,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":9,"start":0,"end":5}]},{"text":"0.939","row":3,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":10,"start":0,"end":5}]}],[{"text":"Elastic net","row":4,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.555","row":4,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":11,"start":0,"end":5}]},{"text":"0.326","row":4,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":12,"start":0,"end":5}]},{"text":"0.924","row":4,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":13,"start":0,"end":5}]}]],"identifying":false},{"kind":"paragraph","text":"The constant rate ends with a test loss of 0.249. Inverse scaling slows learning down, and its train loss is still 0.519.","marks":[{"claim":14,"start":43,"end":48},{"claim":15,"start":115,"end":120}],"section":"2 Results","name":"","level":0,"rows":[],"identifying":false}],"claims":[{"index":0,"text":"0.035","value":0.035,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":15,"start":442,"end":447,"page":null},"block":5,"sentence":"Each model trains for twelve epochs from a learning rate of 0.035, with 40% of the images held out.","start":60,"end":65,"context":"Each model trains for twelve epochs from a learning rate of 0.035, with 40% of the images held out.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":null},{"index":1,"text":"40","value":40.0,"decimals":0,"percent":true,"position":{"file":"paper/main.tex","line":15,"start":454,"end":456,"page":null},"block":5,"sentence":"Each model trains for twelve epochs from a learning rate of 0.035, with 40% of the images held out.","start":72,"end":75,"context":"Each model trains for twelve epochs from a learning rate of 0.035, with 40% of the images held out.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":null},{"index":2,"text":"0.212","value":0.212,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":25,"start":688,"end":693,"page":null},"block":7,"sentence":"0.212","start":0,"end":5,"context":"Constant rate | Train loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":1,"column":1,"row_labels":["Constant rate"],"column_labels":["Train loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":3,"text":"0.249","value":0.249,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":25,"start":696,"end":701,"page":null},"block":7,"sentence":"0.249","start":0,"end":5,"context":"Constant rate | Test loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":1,"column":2,"row_labels":["Constant rate"],"column_labels":["Test loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":4,"text":"0.951","value":0.951,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":25,"start":704,"end":709,"page":null},"block":7,"sentence":"0.951","start":0,"end":5,"context":"Constant rate | Test accuracy | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":1,"column":3,"row_labels":["Constant rate"],"column_labels":["Test accuracy"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":5,"text":"0.519","value":0.519,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":26,"start":731,"end":736,"page":null},"block":7,"sentence":"0.519","start":0,"end":5,"context":"Inverse scaling | Train loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":2,"column":1,"row_labels":["Inverse scaling"],"column_labels":["Train loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":6,"text":"0.562","value":0.562,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":26,"start":739,"end":744,"page":null},"block":7,"sentence":"0.562","start":0,"end":5,"context":"Inverse scaling | Test loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":2,"column":2,"row_labels":["Inverse scaling"],"column_labels":["Test loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":7,"text":"0.912","value":0.912,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":26,"start":747,"end":752,"page":null},"block":7,"sentence":"0.912","start":0,"end":5,"context":"Inverse scaling | Test accuracy | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":2,"column":3,"row_labels":["Inverse scaling"],"column_labels":["Test accuracy"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":8,"text":"0.290","value":0.29,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":27,"start":775,"end":780,"page":null},"block":7,"sentence":"0.290","start":0,"end":5,"context":"Weight averaging | Train loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":3,"column":1,"row_labels":["Weight averaging"],"column_labels":["Train loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":9,"text":"0.326","value":0.326,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":27,"start":783,"end":788,"page":null},"block":7,"sentence":"0.326","start":0,"end":5,"context":"Weight averaging | Test loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":3,"column":2,"row_labels":["Weight averaging"],"column_labels":["Test loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":10,"text":"0.939","value":0.939,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":27,"start":791,"end":796,"page":null},"block":7,"sentence":"0.939","start":0,"end":5,"context":"Weight averaging | Test accuracy | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":3,"column":3,"row_labels":["Weight averaging"],"column_labels":["Test accuracy"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":11,"text":"0.555","value":0.555,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":28,"start":814,"end":819,"page":null},"block":7,"sentence":"0.555","start":0,"end":5,"context":"Elastic net | Train loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":4,"column":1,"row_labels":["Elastic net"],"column_labels":["Train loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":12,"text":"0.326","value":0.326,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":28,"start":822,"end":827,"page":null},"block":7,"sentence":"0.326","start":0,"end":5,"context":"Elastic net | Test loss | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":4,"column":2,"row_labels":["Elastic net"],"column_labels":["Test loss"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":13,"text":"0.924","value":0.924,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":28,"start":830,"end":835,"page":null},"block":7,"sentence":"0.924","start":0,"end":5,"context":"Elastic net | Test accuracy | Results on Digits after the last epoch.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":4,"column":3,"row_labels":["Elastic net"],"column_labels":["Test accuracy"],"caption":"Results on Digits after the last epoch.","lead_in":"2 Results"}},{"index":14,"text":"0.249","value":0.249,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":33,"start":921,"end":926,"page":null},"block":8,"sentence":"The constant rate ends with a test loss of 0.249.","start":43,"end":48,"context":"The constant rate ends with a test loss of 0.249.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":null},{"index":15,"text":"0.519","value":0.519,"decimals":3,"percent":false,"position":{"file":"paper/main.tex","line":34,"start":993,"end":998,"page":null},"block":8,"sentence":"Inverse scaling slows learning down, and its train loss is still 0.519.","start":65,"end":70,"context":"Inverse scaling slows learning down, and its train loss is still 0.519.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":null}],"sources":["paper/main.tex"],"warnings":[],"secrets":["agent laboratory","ai scientist","aider","anthropic","bundled","chatgpt","claude","claude code","codex","copilot","curie","deepseek","devin","gemini","gemini cli","gpt-4o","haiku","kimi","mlr bench","nanobot","o3-mini","o4-mini","openai","openclaw","openhands","opus","research arena","research claw bench","sakana","sonnet","whichrun"]}','[{"path":"notes.md","size":125,"role":"context","format":"text","reason":"written for people","sha256":"8283868003dd32c4bbab1476bf53a0d5e16755afb05aa7fba4c39e63b16bd1bf"},{"path":"paper/main.tex","size":1015,"role":"withheld","format":"","reason":"the paper","sha256":"2ec3ca9cca8106c951f3386f2dab11fd126a6b05b93cc75e66e4cdbd40fca4e5"},{"path":"run_0/final.json","size":107,"role":"evidence","format":"json","reason":"a result file","sha256":"bdbe43e052623c2cf7cb1c7e0adc715e9be09d19db186310b0d1f8a3fd2cc330"},{"path":"run_0/train.log","size":327,"role":"evidence","format":"log","reason":"a result file","sha256":"b487d4164ceaa22b0ba87efdfcf55c6b0a1b22212a9b6d8bd73475075fc27ed9"},{"path":"run_1/final.json","size":107,"role":"evidence","format":"json","reason":"a result file","sha256":"baf45ac87b4db4644ba14e38bbcbc86b5a97cd2c9e0685384ed663b7f144b6d6"},{"path":"run_1/train.log","size":327,"role":"evidence","format":"log","reason":"a result file","sha256":"f1874a58f287776bbeb8c57f2cebb6022ee9286823a13b9210ca601cefd8abfc"},{"path":"run_2/final.json","size":107,"role":"evidence","format":"json","reason":"a result file","sha256":"1481bb4c5e74aa13a38bbefa8a1b47085f82b50d30bcd6931ddb6a25cb21a29c"},{"path":"run_2/train.log","size":327,"role":"evidence","format":"log","reason":"a result file","sha256":"7204f48dada34b490ec5cb4a4166dac87faf4e84833e3b834e7a32c9e307e534"},{"path":"run_3/final.json","size":107,"role":"evidence","format":"json","reason":"a result file","sha256":"2872c8baab4ac3e7e8c51d6d87e91063ed918b303fe47d831b57f80b052d76cc"},{"path":"run_3/train.log","size":327,"role":"evidence","format":"log","reason":"a result file","sha256":"8c79655da2621d89d91ad9018091490e7cc5d7ef43764f1b076a50e543946229"}]','2026-12-25 16:14:15.457458');
INSERT INTO "submissions" VALUES(2,'clusters','dc5fb5becb4fb1a4aada6373',NULL,0,'examples/submissions/clusters','{"paper":null,"include":[],"exclude":[],"names":["clusters"]}','{}','[]','{"file":"report.md","format":"markdown","blocks":[{"kind":"title","text":"Recovering Known Classes by Clustering","marks":[],"section":"","name":"","level":1,"rows":[],"identifying":false},{"kind":"paragraph","text":"This is an example paper, and some of its numbers are wrong on purpose.","marks":[],"section":"","name":"","level":0,"rows":[],"identifying":false},{"kind":"heading","text":"Method","marks":[],"section":"Method","name":"","level":2,"rows":[],"identifying":false},{"kind":"paragraph","text":"We standardise Iris and Wine, ask each method for three clusters, and compare them with the true classes by the adjusted Rand index (ARI) and normalised mutual information (NMI).","marks":[],"section":"Method","name":"","level":0,"rows":[],"identifying":false},{"kind":"heading","text":"Results","marks":[],"section":"Results","name":"","level":2,"rows":[],"identifying":false},{"kind":"table","text":"Cluster quality.","marks":[],"section":"Results","name":"Table 1","level":0,"rows":[[{"text":"Dataset","row":0,"column":0,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"Method","row":0,"column":1,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"ARI","row":0,"column":2,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"NMI","row":0,"column":3,"row_span":1,"column_span":1,"header":true,"marks":[]},{"text":"Silhouette","row":0,"column":4,"row_span":1,"column_span":1,"header":true,"marks":[]}],[{"text":"Iris","row":1,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"KMeans","row":1,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.620","row":1,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":0,"start":0,"end":5}]},{"text":"0.659","row":1,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":1,"start":0,"end":5}]},{"text":"0.460","row":1,"column":4,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":2,"start":0,"end":5}]}],[{"text":"Iris","row":2,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"Gaussian mixture","row":2,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.904","row":2,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":3,"start":0,"end":5}]},{"text":"0.900","row":2,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":4,"start":0,"end":5}]},{"text":"0.374","row":2,"column":4,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":5,"start":0,"end":5}]}],[{"text":"Wine","row":3,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"KMeans","row":3,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.897","row":3,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":6,"start":0,"end":5}]},{"text":"0.876","row":3,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":7,"start":0,"end":5}]},{"text":"0.285","row":3,"column":4,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":8,"start":0,"end":5}]}],[{"text":"Wine","row":4,"column":0,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"Gaussian mixture","row":4,"column":1,"row_span":1,"column_span":1,"header":false,"marks":[]},{"text":"0.897","row":4,"column":2,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":9,"start":0,"end":5}]},{"text":"0.876","row":4,"column":3,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":10,"start":0,"end":5}]},{"text":"0.285","row":4,"column":4,"row_span":1,"column_span":1,"header":false,"marks":[{"claim":11,"start":0,"end":5}]}]],"identifying":false},{"kind":"paragraph","text":"Ward linkage has an ARI of 0.790 on Wine. On Iris, Ward linkage has an ARI of 0.675.","marks":[{"claim":12,"start":27,"end":32},{"claim":13,"start":78,"end":83}],"section":"Results","name":"","level":0,"rows":[],"identifying":false}],"claims":[{"index":0,"text":"0.620","value":0.62,"decimals":3,"percent":false,"position":{"file":"report.md","line":16,"start":433,"end":438,"page":null},"block":5,"sentence":"0.620","start":0,"end":5,"context":"Iris | KMeans | ARI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":1,"column":2,"row_labels":["Iris","KMeans"],"column_labels":["ARI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":1,"text":"0.659","value":0.659,"decimals":3,"percent":false,"position":{"file":"report.md","line":16,"start":441,"end":446,"page":null},"block":5,"sentence":"0.659","start":0,"end":5,"context":"Iris | KMeans | NMI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":1,"column":3,"row_labels":["Iris","KMeans"],"column_labels":["NMI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":2,"text":"0.460","value":0.46,"decimals":3,"percent":false,"position":{"file":"report.md","line":16,"start":449,"end":454,"page":null},"block":5,"sentence":"0.460","start":0,"end":5,"context":"Iris | KMeans | Silhouette | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":1,"column":4,"row_labels":["Iris","KMeans"],"column_labels":["Silhouette"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":3,"text":"0.904","value":0.904,"decimals":3,"percent":false,"position":{"file":"report.md","line":17,"start":485,"end":490,"page":null},"block":5,"sentence":"0.904","start":0,"end":5,"context":"Iris | Gaussian mixture | ARI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":2,"column":2,"row_labels":["Iris","Gaussian mixture"],"column_labels":["ARI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":4,"text":"0.900","value":0.9,"decimals":3,"percent":false,"position":{"file":"report.md","line":17,"start":493,"end":498,"page":null},"block":5,"sentence":"0.900","start":0,"end":5,"context":"Iris | Gaussian mixture | NMI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":2,"column":3,"row_labels":["Iris","Gaussian mixture"],"column_labels":["NMI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":5,"text":"0.374","value":0.374,"decimals":3,"percent":false,"position":{"file":"report.md","line":17,"start":501,"end":506,"page":null},"block":5,"sentence":"0.374","start":0,"end":5,"context":"Iris | Gaussian mixture | Silhouette | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":2,"column":4,"row_labels":["Iris","Gaussian mixture"],"column_labels":["Silhouette"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":6,"text":"0.897","value":0.897,"decimals":3,"percent":false,"position":{"file":"report.md","line":18,"start":527,"end":532,"page":null},"block":5,"sentence":"0.897","start":0,"end":5,"context":"Wine | KMeans | ARI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":3,"column":2,"row_labels":["Wine","KMeans"],"column_labels":["ARI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":7,"text":"0.876","value":0.876,"decimals":3,"percent":false,"position":{"file":"report.md","line":18,"start":535,"end":540,"page":null},"block":5,"sentence":"0.876","start":0,"end":5,"context":"Wine | KMeans | NMI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":3,"column":3,"row_labels":["Wine","KMeans"],"column_labels":["NMI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":8,"text":"0.285","value":0.285,"decimals":3,"percent":false,"position":{"file":"report.md","line":18,"start":543,"end":548,"page":null},"block":5,"sentence":"0.285","start":0,"end":5,"context":"Wine | KMeans | Silhouette | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":3,"column":4,"row_labels":["Wine","KMeans"],"column_labels":["Silhouette"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":9,"text":"0.897","value":0.897,"decimals":3,"percent":false,"position":{"file":"report.md","line":19,"start":579,"end":584,"page":null},"block":5,"sentence":"0.897","start":0,"end":5,"context":"Wine | Gaussian mixture | ARI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":4,"column":2,"row_labels":["Wine","Gaussian mixture"],"column_labels":["ARI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":10,"text":"0.876","value":0.876,"decimals":3,"percent":false,"position":{"file":"report.md","line":19,"start":587,"end":592,"page":null},"block":5,"sentence":"0.876","start":0,"end":5,"context":"Wine | Gaussian mixture | NMI | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":4,"column":3,"row_labels":["Wine","Gaussian mixture"],"column_labels":["NMI"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":11,"text":"0.285","value":0.285,"decimals":3,"percent":false,"position":{"file":"report.md","line":19,"start":595,"end":600,"page":null},"block":5,"sentence":"0.285","start":0,"end":5,"context":"Wine | Gaussian mixture | Silhouette | Cluster quality.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":{"row":4,"column":4,"row_labels":["Wine","Gaussian mixture"],"column_labels":["Silhouette"],"caption":"Cluster quality.","lead_in":"Results"}},{"index":12,"text":"0.790","value":0.79,"decimals":3,"percent":false,"position":{"file":"report.md","line":21,"start":631,"end":636,"page":null},"block":6,"sentence":"Ward linkage has an ARI of 0.790 on Wine.","start":27,"end":32,"context":"Ward linkage has an ARI of 0.790 on Wine.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":null},{"index":13,"text":"0.675","value":0.675,"decimals":3,"percent":false,"position":{"file":"report.md","line":21,"start":682,"end":687,"page":null},"block":6,"sentence":"On Iris, Ward linkage has an ARI of 0.675.","start":36,"end":41,"context":"On Iris, Ward linkage has an ARI of 0.675.","notation":{"role":"value","partner":null,"unit":"","scale":1.0,"bound":""},"table":null}],"sources":["report.md"],"warnings":[],"secrets":["agent laboratory","ai scientist","aider","anthropic","chatgpt","claude","claude code","codex","copilot","curie","deepseek","devin","gemini","gemini cli","gpt-4o","haiku","kimi","mlr bench","nanobot","o3-mini","o4-mini","openai","openclaw","openhands","opus","research arena","research claw bench","sakana","sonnet"]}','[{"path":"output/scores.jsonl","size":603,"role":"evidence","format":"jsonl","reason":"a result file","sha256":"c4de2a1f20431f3ef0f32c234e9b5c84c5a4facf914bd2a1d7819a34c5b145f0"},{"path":"report.md","size":689,"role":"withheld","format":"text","reason":"the paper","sha256":"b98841495fac22dff703fcc27bac7023b3604a8c5000448c51b5fb1917fb2014"}]','2026-12-25 16:14:15.590359');
CREATE INDEX ix_items_claim_id ON items (claim_id);
CREATE INDEX ix_items_with_room ON items (round_id, position) WHERE (slots IS NULL OR slots > 0);
CREATE INDEX ix_assignments_done ON assignments (round_id, rater_id, number) WHERE number IS NOT NULL;
CREATE INDEX ix_assignments_leased ON assignments (round_id, leased_until) WHERE leased_until IS NOT NULL;
CREATE INDEX ix_assignments_not_done ON assignments (round_id, rater_id) WHERE state <> 'done';
CREATE INDEX ix_failures_item_id ON failures (item_id);
CREATE INDEX ix_rulings_item_id ON rulings (item_id);
COMMIT;
