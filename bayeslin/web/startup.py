"""JupyterLite's kernel runs this first.

Pyodide's matplotlib lists its fonts at every start, and says so in the colors of an error.
"""

import logging

logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: "font cache" not in record.getMessage()
)
