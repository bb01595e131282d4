"""From the textbook's problems to an answer with a certificate. A good order to read in:

problems     the formulations that the lessons derive, in cvxpy
dual         the one problem that all three estimators come down to
starts       a rough answer: cvxpy's, libsvm's, or the last one
active_set   the routine that makes a rough answer exact
certificate  the test of the KKT conditions
finish       runs the last two, in `floats` and, if those fail the test, in `decimals`
"""
