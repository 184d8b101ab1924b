include { staged } from '../workflows/parameters'

process PREDICT {
    tag "${meta.id} ${meta.chunk}"
    ext stage: 'predict'

    input:
    tuple val(meta), path(chunk), path(profiles, stageAs: 'profiles/*'), path(secondary, stageAs: 'secondary/*'), path(descriptors, stageAs: 'descriptors/*')
    path model, stageAs: 'model/*'
    path encoder, stageAs: 'encoder/*'
    val options

    output:
    tuple val(meta), path("${meta.chunk}"), emit: part
    eval 'enzyclass-predict --version', topic: versions

    script:
    def inputs = staged(model: model, profiles: profiles, secondary: secondary, descriptors: descriptors)
    """
    enzyclass-predict ${chunk} --partial --out ${meta.chunk} --method ${meta.method} ${inputs} ${options} \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir ${meta.chunk}
    """
}
