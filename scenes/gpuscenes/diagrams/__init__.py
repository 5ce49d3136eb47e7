"""One drawing for each piece of hardware, so that a viewer meets the same one in every chapter."""
