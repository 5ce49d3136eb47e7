from support.scenes import staged, texts


def test_a_port_renames_the_calls_and_leaves_the_assembly_behind():
    words = [text.strip() for text in texts(staged("ecosystems", "assembly"))]
    assert {"cudaFree(x);", "hipFree(x);", "hipMalloc(&x, bytes);"} <= set(words)
    assert words.count("cudaFree(x);") == sum("mma.sync" in text for text in words) == 1


def test_a_warp_of_32_fills_half_of_one_of_64():
    stage = staged("ecosystems", "retune")
    ours, theirs = stage.lanes.groups
    assert ours.states == ["working"] * 32
    assert theirs.states == ["working"] * 32 + ["masked"] * 32
    assert [share[0].text for share in stage.lanes.shares] == ["100%", "50%"]
