"""One SM, reached by a zoom from the die."""
