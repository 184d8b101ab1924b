<tool id="enzyclass_predict" name="enzyclass predict" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>finds enzymes and their EC numbers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="predict"/>
    <command><![CDATA[
#if $input.kind == 'structures'
    @LINK_STRUCTURES@
    enzyclass-predict structures
#else
    enzyclass-predict '$input.proteins'
#end if
--out results @THREADS@ @MODEL@
#if $model.source == 'shipped'
    #if $model.method == 'naive-bayes'
        --method bayes --classifier naive-bayes
    #else
        --method $model.method
    #end if
#end if
#if str($min_probability)
    --min-probability $min_probability
#end if
$explain @SEARCH@
#if $search.profiles
    --profiles '$search.profiles'
#end if
    ]]></command>
    <configfiles>
        <expand macro="link_structures" list="$input.structures" when="$input.kind == 'structures'"/>
    </configfiles>
    <inputs>
        <conditional name="input">
            <param name="kind" type="select" label="Input">
                <option value="sequences" selected="true">Protein sequences</option>
                <option value="structures">3D structures</option>
            </param>
            <when value="sequences">
                <param name="proteins" type="data" format="fasta,fasta.gz" label="Proteins" help="Amino-acid sequences in FASTA format, such as a whole proteome."/>
            </when>
            <when value="structures">
                <expand macro="structures"/>
            </when>
        </conditional>
        <expand macro="model">
            <param argument="--method" type="select" label="Method">
                <option value="esm" selected="true">Default: enzyme or not, and full EC numbers</option>
                <option value="nto1">N-to-1 networks: main class, from profiles</option>
                <option value="bayes">From structure: main class</option>
                <option value="naive-bayes">From structure: main class, by the published naive Bayes</option>
            </param>
        </expand>
        <param argument="--min-probability" type="float" optional="true" min="0" label="Lowest probability of a call" help="Each call is cut to the deepest EC level that is this likely. Empty means 0.7, or 0 for the main-class methods."/>
        <param argument="--explain" type="boolean" truevalue="--explain" falsevalue="" checked="false" label="Show which residues support each call"/>
        <param name="exports" type="boolean" checked="false" label="Also write annotations for funannotate and MultiQC"/>
        <section name="search" title="Profile search (N-to-1 networks only)">
            <expand macro="search"/>
            <expand macro="profiles" label="Ready profiles, in place of a search" optional="true"/>
        </section>
    </inputs>
    <outputs>
        <data name="report" format="html" from_work_dir="results/report.html" label="${tool.name} on ${on_string}: report"/>
        <data name="predictions" format="tsv" from_work_dir="results/predictions.tsv" label="${tool.name} on ${on_string}: predictions"/>
        <data name="motifs" format="gff3" from_work_dir="results/motifs.gff3" label="${tool.name} on ${on_string}: motifs">
            <filter>explain</filter>
        </data>
        <data name="scores" format="tsv" from_work_dir="results/residue_scores.tsv" label="${tool.name} on ${on_string}: residue scores">
            <filter>explain</filter>
        </data>
        <data name="funannotate" format="tabular" from_work_dir="results/annotations.tsv" label="${tool.name} on ${on_string}: annotations for funannotate">
            <filter>exports</filter>
        </data>
        <data name="multiqc" format="json" from_work_dir="results/enzyclass_mqc.json" label="${tool.name} on ${on_string}: MultiQC content">
            <filter>exports</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="6">
            <conditional name="input">
                <param name="kind" value="sequences"/>
                <param name="proteins" value="proteins.faa" ftype="fasta"/>
            </conditional>
            <param name="explain" value="true"/>
            <param name="exports" value="true"/>
            <output name="predictions">
                <assert_contents>
                    <has_n_lines n="21"/>
                    <has_line_matching expression="sp.P00338.LDHA_HUMAN\t332\tenzyme\t[\d.]+\t1\.1\.1\.27\t.*"/>
                    <has_line_matching expression="sp.P01308.INS_HUMAN\t110\tnon-enzyme\t.*"/>
                </assert_contents>
            </output>
            <output name="motifs">
                <assert_contents>
                    <has_text text="polypeptide_motif"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="2">
            <conditional name="input">
                <param name="kind" value="sequences"/>
                <param name="proteins" value="query.faa" ftype="fasta"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="installed"/>
                <param name="entry" value="test_model"/>
            </conditional>
            <section name="search">
                <conditional name="database">
                    <param name="source" value="installed"/>
                    <param name="entry" value="test_database"/>
                </conditional>
            </section>
            <output name="predictions">
                <assert_contents>
                    <has_text_matching expression="assumed-enzyme\t\t5\.-\.-\.-.*profile of 1 hit"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Says which proteins are enzymes and what they catalyse, with a calibrated probability. Choose your
proteins and run it: the defaults suit a genome or a metagenome.

**The table** has one row for each record, in order.

=========== ==========================================================================
id          The header's first word, or the structure's name and chain
length      Residues
status      enzyme, non-enzyme, undetermined or skipped; assumed-enzyme from a method
            that knows only enzymes
p_enzyme    Probability of being an enzyme
ec          The calls, each cut to the deepest level that is likely enough: 2.7.11.-
probability For each call, the probability that it is right as written
name        For each call, its ENZYME name
best_ec     The best guess if the protein is an enzyme, however unsure. Use ec instead,
            unless you are benchmarking
evidence    The nearest family with identity and coverage, or the profile's depth
note        What was changed in the record, or why it was skipped
=========== ==========================================================================

**The report** counts the results. Download it, or ask the administrator to allow it, for plots and
a table that can be searched.

**Residue scores** run from 0 to 1, and **motifs** are each protein's three best stretches.
    ]]></help>
    <expand macro="citations"/>
</tool>
