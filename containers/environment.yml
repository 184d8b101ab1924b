# For `-profile conda`. The package itself is taken from the checkout.
channels: [conda-forge, bioconda]
dependencies:
  - python=3.11
  - blast>=2.12
  - diamond>=2.1
  - mmseqs2>=14
  - pip
  - pip:
      - -r constraints.txt
