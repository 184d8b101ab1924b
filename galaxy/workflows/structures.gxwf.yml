class: GalaxyWorkflow
label: "enzyclass: classify structures"
doc: Gives each protein chain's main class, and a table of its residues' descriptors.
license: MIT
inputs:
  structures:
    type: collection
    collection_type: list
outputs:
  predictions:
    outputSource: predict/predictions
  residues:
    outputSource: describe/residues
steps:
  predict:
    tool_id: enzyclass_predict
    in:
      input|structures: structures
    state:
      input:
        kind: structures
      model:
        source: shipped
        method: bayes
      exports: false
      min_probability: null
      explain: false
      search:
        database:
          source: shipped
        engine: psiblast
        profiles: null
  describe:
    tool_id: enzyclass_descriptors
    in:
      structures: structures
    state:
      profiles: null
