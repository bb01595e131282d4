"""What the `svmlib` command starts: JupyterLab for learners, slides for lecturers."""
