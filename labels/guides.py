"""The guide that annotators start from. A lead can edit it within a study."""

CLAIM_GUIDE = """\
# Which run produced this number?

You see one number from a paper, the entries in its result files that have the same value, and
always one with another value. That one is no sign of an error.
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

> The paper says "the forest reaches a test accuracy of **0.968**". The only 0.968 is the forest's
> *training* accuracy. One seed's value given as the mean of all seeds belongs here too.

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
| The value follows from recorded results by simple arithmetic: a mean of seeds, a difference, \
a ratio | Traceable, tagged *derived*. Do the sum first. |
| The value is quoted from other work | Not found, tagged *cited*, even if an entry happens to \
match. |
| The number is a bound: "within 2.0%", "above 0.90" | Judge it as a bound. It is traceable if \
the recorded results keep to it, though no entry equals it. |
| One entry fits and others with that value do not | Traceable. One right entry is enough. |
| The files only say `run_4` | Notes and code may say which method that is. They can name a run, \
but a value that appears only there is not found. |
| Only an unrelated number matches, such as one step of a long loss curve | Not found. Wrong \
source is for a result that could have been taken for this one. |
| The files give another value for this very quantity | Wrong source or not found, as above. Mark \
the correct entry, or type the value that should stand. |
| You cannot decide | Give the likeliest label, flag the item and say why in the note. |
"""
