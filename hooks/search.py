"""Write the search index: one entry for each section, with the glossary terms that it teaches."""

import json
from collections import defaultdict
from pathlib import Path

from lxml import etree, html

from fitline.web.assets import format_data_script

INDEX_PATH = "search/sections.js"
SECTION_TAGS = {"h1", "h2", "h3", "dt"}
BLOCK_TAGS = {"p", "li", "div", "dd", "td", "th", "br", "summary", "label", "figcaption", "h4"}
EXCLUDED = "//script | //style | //*[@data-search-exclude or @data-drill or @class='headerlink']"
EXERCISE_BOOST = 0.4  # a paper or a drill uses terms, and teaches none

# By page URL, since the preview server renders a changed page again.
sections_by_page = {}


def on_page_context(context, page, config, nav):
    options = page.meta.get("search") or {}
    sections = [] if options.get("exclude") else split_sections(page.content or "<p></p>")
    boost = options.get("boost", EXERCISE_BOOST if page.meta.get("exam") else 1)
    page_title = sections[0]["title"] if sections and sections[0]["title"] else str(page.title)
    sections_by_page[page.url] = [
        {
            "url": page.url + section.pop("fragment"),
            "pageTitle": page_title,
            "boost": boost if section["text"] else min(boost, EXERCISE_BOOST),
            **section,
        }
        for section in sections
    ]


def on_post_build(config):
    plugin = config.plugins["fitline"]
    for url in sections_by_page.keys() - {page.url for page in plugin.project.pages}:
        del sections_by_page[url]
    terms_by_url = defaultdict(list)
    for spelling, term in plugin.glossary_terms.items():
        for url in term.lessons:
            terms_by_url[url].append(spelling)
    entries = [
        section | {"terms": terms_by_url[section["url"]]}
        for sections in sections_by_page.values()
        for section in sections
    ]
    path = Path(config.site_dir, INDEX_PATH)
    path.parent.mkdir(exist_ok=True)
    index = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    path.write_text(format_data_script(index), encoding="utf-8")


def split_sections(content):
    """The first section is the page's title with its introduction."""
    tree = html.document_fromstring(content)
    for element in tree.xpath(EXCLUDED):
        element.drop_tree()
    sections = [{"fragment": "", "title": "", "text": ""}]
    parent = sections[0]
    walker = etree.iterwalk(tree, events=("start", "end", "comment"))
    for event, element in walker:
        if event != "start":
            sections[-1]["text"] += " " * (element.tag in BLOCK_TAGS) + (element.tail or "")
        elif element.tag == "h1" and not sections[0]["title"]:
            sections[0]["title"] = element.text_content()
            walker.skip_subtree()
        elif element.tag in SECTION_TAGS and (anchor := element.get("id")):
            title = element.text_content()
            sections.append({"fragment": f"#{anchor}", "title": title, "text": ""})
            if element.tag == "h2":
                parent = sections[-1]
            elif element.tag == "h3" and not parent["text"].strip():
                parent["text"] = f"{title}."  # for a heading that only introduces subsections
            walker.skip_subtree()
        else:
            sections[-1]["text"] += element.text or ""
    return [{key: " ".join(value.split()) for key, value in each.items()} for each in sections]
