class: GalaxyWorkflow
label: "enzyclass: annotate a proteome"
doc: Finds the enzymes and their EC numbers, with annotations for funannotate and MultiQC.
license: MIT
inputs:
  proteins:
    type: data
    format: [fasta, fasta.gz]
outputs:
  predictions:
    outputSource: predict/predictions
  report:
    outputSource: predict/report
  annotations:
    outputSource: predict/funannotate
steps:
  predict:
    tool_id: enzyclass_predict
    in:
      input|proteins: proteins
    state:
      input:
        kind: sequences
      model:
        source: shipped
        method: esm
      exports: true
      min_probability: null
      explain: false
      search:
        database:
          source: shipped
        engine: psiblast
        profiles: null
