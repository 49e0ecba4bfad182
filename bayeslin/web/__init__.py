"""The web page's front of a view. page.js shows it, and worker.js runs `Front` in Pyodide."""
