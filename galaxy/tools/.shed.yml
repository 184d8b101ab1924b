name: enzyclass
owner: enzyclass
description: Which proteins are enzymes, and their EC numbers
long_description: |
  enzyclass annotates proteomes and metagenomes with EC numbers and calibrated probabilities,
  from sequence or from structure, and can be retrained on a lab's own data.
type: unrestricted
categories:
  - Genome annotation
  - Sequence Analysis
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "Wrapper for {{ tool_name }}."
suite:
  name: suite_enzyclass
  description: The enzyclass tools
