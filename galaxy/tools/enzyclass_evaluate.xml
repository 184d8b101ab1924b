<tool id="enzyclass_evaluate" name="enzyclass evaluate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>scores predictions against known EC numbers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="stage" stage="evaluate"/>
    <command><![CDATA[
enzyclass-evaluate '$predictions' --truth '$truth' --out results
    ]]></command>
    <inputs>
        <param name="predictions" type="data" format="tsv,tabular,csv" label="Predictions" help="From enzyclass, or another tool's table of ids and EC numbers."/>
        <param argument="--truth" type="data" format="tsv,tabular,csv,txt" label="Known EC numbers" help="A table with the columns id and ec."/>
    </inputs>
    <outputs>
        <data name="metrics" format="json" from_work_dir="results/metrics.json" label="${tool.name} on ${on_string}: metrics"/>
        <data name="report" format="html" from_work_dir="results/report.html" label="${tool.name} on ${on_string}: report"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="predictions" value="calls.tsv" ftype="tabular"/>
            <param name="truth" value="truth.tsv" ftype="tabular"/>
            <output name="metrics">
                <assert_contents>
                    <has_line line=" &quot;q&quot;: 0.75,"/>
                    <has_line line=" &quot;per_protein_f1&quot;: 0.5,"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
Scores the column best_ec, or the second column of another tool's table. A protein with no
prediction counts as wrong.

- **Metrics**: q (main class right), gc (generalised correlation), and per-protein, micro and
  weighted F1 at each EC level, with 95% intervals.
- **Report**: the same, with the confusion matrix and the reliability of the probabilities.
    ]]></help>
    <expand macro="citations"/>
</tool>
