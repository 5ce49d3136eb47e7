"""Small scene kinds for tests, which `Project` adds to a copy of gpuscenes as the topic `trial`."""
