// nextflow_schema.json is the one list of parameters: help and checks are read from it.

def sections() {
    return new groovy.json.JsonSlurper().parseText(file("${projectDir}/nextflow_schema.json").text)['$defs'].values()
}

// The parameters that are set, all as text, as Nextflow 26 passes them.
def settingsOf(parameters) {
    return parameters.findAll { _name, value -> value != null }.collectEntries { name, value -> [name, value.toString()] }
}

def usage() {
    def lines = sections().collect { section ->
        ["\n${section.title}"] + section['properties'].collect { name, rule ->
            "  --${name.padRight(17)} ${rule.description}${rule['enum'] ? ' [' + rule['enum'].join('|') + ']' : ''}"
        }
    }
    return (['nextflow run main.nf -profile docker --input proteins.faa --outdir results'] + lines.flatten()).join('\n')
}

def objection(text, rule) {
    if (rule['enum'] && !(text in rule['enum'])) {
        return "must be one of ${rule['enum'].join(', ')}"
    }
    if (rule.type == 'boolean') {
        return text.toLowerCase() in ['true', 'false'] ? null : 'must be true or false'
    }
    if (rule.type == 'string') {
        return text == 'true' || !text ? 'needs a value' : (rule.pattern && !(text ==~ rule.pattern) ? "must match ${rule.pattern}" : null)
    }
    if (!(rule.type == 'integer' ? text.isInteger() : text.isBigDecimal())) {
        return "must be ${rule.type == 'integer' ? 'a whole' : 'a'} number"
    }
    if (text.toBigDecimal() < rule.minimum || (rule.maximum != null && text.toBigDecimal() > rule.maximum)) {
        return rule.maximum == null ? "must be ${rule.minimum} or more" : "must be from ${rule.minimum} to ${rule.maximum}"
    }
    return null
}

def checkParameters(settings) {
    def rules = sections().collectEntries { section -> section['properties'] }
    settings
        .each { name, value ->
            def problem = rules[name] ? objection(value, rules[name]) : 'is not a parameter'
            if (problem) {
                error("--${name} ${problem}; see --help")
            }
            if (rules[name].exists) {
                given(settings, name)
            }
        }
    if (!settings.input) {
        error('--input is needed; see --help')
    }
    if (settings.task == 'train' && settings.method == 'bayes' && !settings.structures && !settings.descriptors) {
        error('training --method bayes needs --structures')
    }
    if (settings.window && settings.window.toInteger() % 2 == 0) {
        error('--window must be odd, to centre on a residue')
    }
}

// Nextflow writes staged paths into a shell script without escaping these characters, so such a
// file is staged from a copy. A structure's name is its id, and survives inside a folder.
def harmless(path) {
    if (!(path.toString() =~ /[$*?\[\]{}\n]/)) {
        return path
    }
    def contents = path.isDirectory() ? path.listFiles() : [path]
    def folder = workflow.workDir.resolve('renamed/' + contents.collect { own -> "${own} ${own.size()} ${own.lastModified()}" }.sort().join().md5())
    def copy = folder.resolve(isStructure(path) ? path.name : path.name.replaceAll(/[^\w.+-]/, '_'))
    if (!copy.exists()) {
        folder.mkdirs()
        path.copyTo(folder.resolve('.partial')).moveTo(copy)
    }
    return isStructure(path) ? folder : copy
}

def isStructure(path) {
    return (path.name =~ /(?i)\.(pdb|ent|cif|mmcif)\b/).find()
}

// The files at a path or matching a glob. A name that looks like a glob but exists is a name.
def located(location) {
    def literal = file(location, glob: false)
    return literal.exists() ? [literal] : files(location, type: 'any').findAll { path -> path.exists() }.sort { path -> path.toString() }
}

// The files that a parameter names; a BLAST database is named by the prefix of its files.
def given(settings, name) {
    if (!settings[name]) {
        return []
    }
    def found = located(settings[name]) ?: (name == 'database' ? located("${settings[name]}.*") : [])
    if (!found) {
        error("--${name} ${settings[name]}: no such file")
    }
    return found.collect { path -> harmless(path) }
}

def quoted(text) {
    return "'" + text.toString().replace("'", "'\\''") + "'"
}

// The command-line options of those parameters that are set. Processes take them as an input, so
// that `-resume` notices a change.
def options(settings, names) {
    return names.findAll { name -> settings[name] }.collect { name -> "--${name.replace('_', '-')}=${quoted(settings[name])}" }.join(' ')
}

// Options for optional inputs, each staged in a folder of its option's name. The shell's glob
// passes the files on, so their names never enter a command.
def staged(inputs) {
    return inputs.findAll { _name, paths -> paths }.collect { name, _paths -> "--${name} ${name}/*" }.join(' ')
}

def encoderFolder(settings) {
    return settings.encoder ? located(settings.encoder).collect { path -> harmless(path) } : []
}

// A folder is staged; a name on Hugging Face is passed on.
def encoderOption(settings) {
    return encoderFolder(settings) ? '--encoder encoder/*' : options(settings, ['encoder'])
}
