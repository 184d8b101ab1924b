// Builds the missing images, and leaves their tag where conf/containers.config reads it.
def prepareImages(settings) {
    if (workflow.containerEngine && !settings.image_tag) {
        def builds = !settings.registry && !workflow.preview
        if (builds && !(workflow.containerEngine in ['docker', 'podman'])) {
            error("${workflow.containerEngine} cannot build images: push them with `containers/build --push REGISTRY` and give --registry")
        }
        def options = builds ? ['--engine', workflow.containerEngine] : ['--tag-only']
        def builder = new ProcessBuilder(['bash', "${projectDir}/containers/build".toString()] + options)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start()
        def tag = builder.inputStream.text.trim()
        if (builder.waitFor() != 0) {
            error('The images could not be built: see the message above')
        }
        System.setProperty('enzyclass.tag', tag)
    }
}
