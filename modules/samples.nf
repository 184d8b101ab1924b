process SAMPLES {
    ext stage: 'samples'

    input:
    path sheet, stageAs: 'sheet/*'

    output:
    path 'samples.json', emit: listing
    eval 'enzyclass-samples --version', topic: versions

    script:
    """
    enzyclass-samples sheet/* --out samples.json \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    echo '{}' > samples.json
    """
}
