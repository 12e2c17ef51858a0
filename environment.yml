# From this folder: conda env create -f environment.yml && conda activate labgames && labgames lab
name: labgames
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11,<1
  - beautifulsoup4>=4.13
  - cloudpickle>=3.1
  - ipycanvas>=0.14.3,<0.15
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.6,<5
  - loky>=3.5
  - matplotlib-base>=3.10
  - nbval
  - numba>=0.62,<0.69
  - numpy>=2.2
  - openpyxl>=3.1
  - pandas>=3.0
  - pillow>=11
  - platformdirs>=4
  - pydantic>=2.11,<3
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tomlkit>=0.13
  - tqdm>=4.66
  - typer>=0.18
  - pip
  - pip:
      - --editable .
