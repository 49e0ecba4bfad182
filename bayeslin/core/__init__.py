"""The mathematics of PRML chapter 3, one topic a file, in numpy and scipy alone."""
