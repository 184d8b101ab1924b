process EVALUATE {
    ext stage: 'evaluate'

    input:
    path predictions, stageAs: 'predictions/*'
    path truth, stageAs: 'truth/*'

    output:
    path 'evaluation', emit: evaluation
    eval 'enzyclass-evaluate --version', topic: versions

    script:
    """
    enzyclass-evaluate predictions/* --truth truth/* --out evaluation \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir evaluation
    """
}
