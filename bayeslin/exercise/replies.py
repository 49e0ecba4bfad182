"""What the checker says, apart from diagnoses. Each text is made of whole sentences."""

from ..locale import N_

# The verdict.
BLANK = N_("Not attempted yet: replace the ... above and run this cell again.")
NO_RETURN = N_("Not attempted yet: your function returns nothing. Write its body, with a `return`.")
CORRECT = N_("Correct.")
FUNCTION_CORRECT = N_("Correct: your function gave the expected result on all {count} test cases.")
READ_SOLUTION = N_("To read a worked solution, change .check(...) to .solution().")
WRONG = N_("This is not correct yet.")
BROKEN_TASK = N_("Your answer could not be checked, because the task itself has a fault.\n{error}")
BAD_EXPECTED_VALUE = N_("This cannot be checked, because the expected value is not numeric.")

# A page of the web book has buttons where a notebook has cells.
BLANK_ON_PAGE = N_("Not attempted yet: replace the ... above and press Check again.")
READ_SOLUTION_ON_PAGE = N_("To read a worked solution, open Solution below.")

# An answer of the wrong form.
NOT_A_FUNCTION = N_("Pass the function itself to .check(...), with no parentheses after its name.")
NOT_NUMERIC = N_(
    "Your result has the type {type}, but it should be a real number or an array of them."
)
WRONG_COUNT = N_("Your function should return {count} results, separated by commas.")
WRONG_SHAPE = N_("Your result has the shape {found}, but the expected shape is {expected}.")
NOT_ONE_NUMBER = N_("Your result is an array of shape {found}, but it should be a single number.")
NOT_FINITE = N_(
    "Your result contains nan or inf. Look for a division by zero, the logarithm or square root "
    "of a negative number, or an overflow or underflow. For example, `np.exp(-1000)` is exactly 0."
)
NO_RETURN_HERE = N_("Your function returned nothing. Check that every branch ends with a `return`.")
ONLY_WITH_NO_POINTS = N_("Your function is correct except when there are no data points.")
MORE_PLACES = N_("Round your answer to {places} decimal places.")
MORE_DIGITS = N_("Your digits are correct, but there are too few. Give at least three digits.")

# The test case that failed.
ARGUMENTS = N_("Your function was called with these arguments:")
NO_POINTS = N_("This case has no data points. The formulas still hold, and an empty sum is zero.")
RAISED = N_("It raised this error:")
RETURNED = N_("It returned:")
EXPECTED = N_("The expected result is:")
FIRST_DIFFERENCE = N_(
    "The first wrong entry is at {index}: it is {found:.7g} instead of {expected:.7g}."
)

HINT = N_("**Hint.** {text}")
SOLUTION = N_("**Solution.** {text}")
NO_HINT = N_("This task has no hint.")
NO_SOURCE = N_("The source code of this solution is not available.")
USING_YOURS = N_("Your own function is used here, because it passed its check.")
USING_REFERENCE = N_(
    "The reference solution is used here, because you have not passed this task yet."
)
PROGRESS = N_("You have passed {passed} of {count} tasks.")
TASK_PASSED = N_("- `{name}`: passed ✓")
TASK_NOT_PASSED = N_("- `{name}`: not passed yet")
