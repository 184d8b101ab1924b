class: GalaxyWorkflow
label: "enzyclass: N-to-1 study"
doc: Removes redundancy from labelled enzymes, then trains and scores N-to-1 networks on them.
license: MIT
inputs:
  labelled:
    type: data
  database:
    type: data
    format: [fasta, fasta.gz]
  highest identity:
    type: float
    default: 30
  folds:
    type: int
    default: 10
outputs:
  model:
    outputSource: train/model
  metrics:
    outputSource: evaluate/metrics
  report:
    outputSource: evaluate/report
steps:
  filter:
    tool_id: enzyclass_filter
    in:
      labelled: labelled
      max_identity: highest identity
      folds: folds
    state:
      method: nto1
      enzyme_dat: null
      taxon: null
      classes: null
      min_length: 50
      max_length: 100000
      identity_over: alignment
      aligner: auto
      seed: 0
  profile:
    tool_id: enzyclass_profile
    in:
      proteins: filter/fasta
      search|database|dataset: database
    state:
      search:
        database:
          source: history
        engine: psiblast
  secondary:
    tool_id: enzyclass_secondary
    in:
      profiles: profile/profiles
    state:
      model:
        source: shipped
      porter: false
  train:
    tool_id: enzyclass_train
    in:
      labelled: filter/table
      folds: folds
      how|profiles: profile/profiles
      how|secondary: secondary/table
    state:
      how:
        method: nto1
        preset: tuned
        encoding: msa+ss
        epochs: null
        patience: null
        repeats: null
        learning_rate: null
        window: null
        hidden: null
        features: null
        output_hidden: null
      enzyme_dat: null
      seed: 0
  evaluate:
    tool_id: enzyclass_evaluate
    in:
      predictions: train/cross_validation
      truth: filter/table
