# conda env create -f environment.yml && conda activate bayeslin; then the same make targets work.
name: bayeslin
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - babel
  - contourpy
  - ipykernel
  - ipywidgets
  - jupyterlab
  - make
  - matplotlib-base
  - nbclient
  - nbformat
  - nodejs  # for make site
  - numpy
  - pandas
  - scipy
  - threadpoolctl
  - voila
  - pip
  - pip:
      - --editable .[test,site]
