"""The files of a checkout that are made from the scene kinds."""

from gpulecture.reference.kinds import Summary, summary
from gpulecture.reference.pages import TOPICS, index_page, topic_page
from gpulecture.reference.python_api import api_page
from gpulecture.reference.schema import schema_text
from gpulecture.storyboard.paths import SCHEMA
from gpuscenes.chapter.registry import packaged_kinds


def generated_files() -> dict[str, str]:
    """Each file's path in the checkout, and its text."""
    topics: dict[str, list[Summary]] = {topic: [] for topic in TOPICS}
    for name, package in packaged_kinds().items():
        topics[package.split(".")[2]].append(summary(name))
    return {
        "docs/python-api.md": api_page(),
        "docs/scenes/README.md": index_page(topics),
        **{f"docs/scenes/{topic}.md": topic_page(TOPICS[topic], kinds) for topic, kinds in topics.items()},
        f"storyboard/{SCHEMA}": schema_text([kind for kinds in topics.values() for kind in kinds]),
    }
