"""Scene kinds and the parts they are drawn from. Importing this package does not import Manim."""

import warnings

# Manim imports pydub, whose regular expressions draw these from Python 3.12 on, whenever it is compiled.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=r".*pydub")
