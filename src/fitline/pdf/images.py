"""Rules for figures, images and embedded media. What cannot be printed leaves its description."""

import base64
import re
from io import BytesIO
from urllib.parse import unquote_to_bytes

from lxml import etree
lazy from PIL import Image, ImageOps

from fitline.markup import Element
from fitline.pdf.links import EXTERNAL_PREFIXES, format_site_url, resolve_path
from fitline.pdf.model import Book
from fitline.pdf.renderer import Rule, TypstRenderer
from fitline.pdf.syntax import format_call, join_content, quote_string
from fitline.pdf.tree import get_classes, get_integer

# Enough for a full page at 300 dots per inch.
MAX_PIXELS = 2400
POINTS_PER_PIXEL = 0.75
ICON_CLASSES = {"twemoji", "emojione", "gemoji", "emoji"}
SVG_NAMESPACES = ' xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
# An HTML parser converts these to lower case, and SVG is case-sensitive.
SVG_NAMES = {
    name.lower(): name
    for name in re.findall(
        r"\w+",
        """viewBox preserveAspectRatio clipPath clipPathUnits linearGradient radialGradient
        gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits
        patternTransform markerWidth markerHeight markerUnits refX refY maskUnits maskContentUnits
        textPath textLength startOffset foreignObject feGaussianBlur feOffset stdDeviation""",
    )
}


def load_image(book: Book, path: str) -> bytes | None:
    """As convert_to_svg, for the file at `path` within the docs directory."""
    file = book.docs_directory / path
    is_inside = not path.startswith("../") and "\0" not in path
    return convert_to_svg(file.read_bytes()) if is_inside and file.is_file() else None


def convert_to_svg(data: bytes) -> bytes | None:
    """The image `data` as SVG, since Typst's bindings accept only text. None if it is invalid."""
    try:
        if b"<svg" in data[:4096]:
            parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
            root = etree.fromstring(data, parser)
            # As in a browser's <img>, an SVG image loads no other file.
            for image in root.iter("{*}image"):
                for name, value in image.items():
                    if str(name).endswith("href") and not str(value).startswith("data:"):
                        del image.attrib[name]
            is_svg = root.tag == "{http://www.w3.org/2000/svg}svg"
            return etree.tostring(root.getroottree()) if is_svg else None
        with Image.open(BytesIO(data)) as original:
            raster = ImageOps.exif_transpose(original)
            size = f'width="{raster.width}" height="{raster.height}"'
            is_photograph = original.format == "JPEG"
            raster = raster.convert("RGB" if is_photograph else "RGBA")
            raster.thumbnail((MAX_PIXELS, MAX_PIXELS))
            extension = "jpeg" if is_photograph else "png"
            raster.save(buffer := BytesIO(), extension, quality=90, compress_level=1)
        url = f"data:image/{extension};base64,{base64.b64encode(buffer.getvalue()).decode()}"
        return f'<svg{SVG_NAMESPACES} {size}><image {size} href="{url}"/></svg>'.encode()
    except OSError, ValueError, SyntaxError, Image.DecompressionBombError:
        return None


def render_image(renderer: TypstRenderer, element: Element) -> str:
    book = renderer.context.outline.book
    source, alt = element.get("src", ""), element.get("alt", "").strip()
    if not ICON_CLASSES.isdisjoint(get_classes(element)):
        return quote_string(alt)
    if snippet := element.get("data-snippet"):
        svg = book.render_figure(snippet).encode()
        return _format_picture(renderer, svg, alt, factor="0.88")
    if source.startswith("data:"):
        image = convert_to_svg(_decode_data_url(source))
    elif source.lower().startswith(EXTERNAL_PREFIXES):
        return _format_placeholder(element, "Image", alt, source)
    else:
        # A path in raw HTML is relative to the page's URL.
        page = renderer.chapter.page
        image = load_image(book, resolve_path(page.uri, source))
        image = image or load_image(book, resolve_path(page.url, source))
    if image is None:
        description = alt or ("" if source.startswith("data:") else source)
        return _format_placeholder(element, "Image", description, None)
    alt = alt or element.get("title", "")
    return _format_picture(renderer, image, alt, width=_format_width(element))


def render_inline_svg(renderer: TypstRenderer, element: Element) -> str:
    markup = etree.tostring(element, encoding="unicode", with_tail=False)
    markup = re.sub(r' xmlns(:xlink)?="[^"]*"', "", markup).replace(
        "<svg", f"<svg{SVG_NAMESPACES}", 1
    )
    names = r"(?<=<)\w+|(?<=</)\w+|(?<= )\w+(?==)"
    markup = re.sub(names, lambda match: SVG_NAMES.get(match[0], match[0]), markup)
    alt = element.get("aria-label") or element.findtext("title") or ""
    image = convert_to_svg(markup.encode())
    if image is None or "foreignObject" in markup:  # Typst would not draw the text in one
        return renderer.render_inline(element)
    if any(not ICON_CLASSES.isdisjoint(get_classes(each)) for each in element.iterancestors()):
        return format_call("icon", renderer.context.add_image(image), quote_string(alt or "Icon"))
    return _format_picture(renderer, image, alt)


def render_media(renderer: TypstRenderer, element: Element) -> str:
    sources = (each.get("src") or each.get("data") for each in element.iter())
    source = next(filter(None, sources), "")
    url = source if source.lower().startswith(EXTERNAL_PREFIXES) else None
    if source and not url and ":" not in source:
        path = resolve_path(renderer.chapter.page.url, source)
        url = format_site_url(renderer.context.outline.book, path)
    kind = {"video": "Video", "audio": "Audio"}.get(element.tag, "Embedded content")
    placeholder = _format_placeholder(element, kind, element.get("title", ""), url)
    return join_content([placeholder, '" "', renderer.render_line(element)])


def render_figure(renderer: TypstRenderer, figure: Element) -> str:
    label = renderer.claim_label(figure)
    captions = figure.findall("figcaption")[:1]
    number = renderer.chapter.element_numbers.get(figure)
    constraints = renderer.break_constraints.get(figure)
    return format_call(
        "captioned-figure",
        renderer.render_blocks(figure, skip=captions),
        renderer.render_compactly(captions[0]) if captions else None,
        number=quote_string(number),
        name=label,
        # Anything but one image may be taller than a page.
        breakable=len(list(figure.iter("img", "svg"))) != 1 or len(figure) > 1 + len(captions),
        floats=renderer.context.layout == "book"
        and figure.getparent() is renderer.chapter.body
        and not (constraints and constraints.keep_whole),
    )


def _decode_data_url(url: str) -> bytes:
    header, _, payload = url.partition(",")
    data = unquote_to_bytes(payload)
    try:
        return base64.b64decode(data + b"==") if header.endswith(";base64") else data
    except ValueError:
        return b""


def _format_width(element: Element) -> str | None:
    declared = re.search(r"(?<![\w-])width:\s*([\w.%]+)", element.get("style", ""))
    if declared:
        element.set("width", declared[1])
    if percentage := re.fullmatch(r"([1-9]\d{0,2})%", element.get("width", "")):
        return percentage[0]
    pixels = get_integer(element, "width", 0)
    return f"{pixels * POINTS_PER_PIXEL}pt" if pixels else None


def _format_picture(renderer: TypstRenderer, svg: bytes, alt: str, **options: str | None) -> str:
    file_name = renderer.context.add_image(svg)
    return format_call("picture", file_name, quote_string(alt or "Image"), **options)


def _format_placeholder(element: Element, kind: str, description: str, url: str | None) -> str:
    body = format_call("placeholder", quote_string(f"{kind}: {description}".removesuffix(": ")))
    if url and next(element.iterancestors("a"), None) is None:
        return format_call("web-link", quote_string(url), body)
    return body


BLOCK_RULES: dict[str, Rule] = {"figure": render_figure}
INLINE_RULES: dict[str, Rule] = {
    **dict.fromkeys(["video", "audio", "iframe", "object", "embed", "canvas"], render_media),
    "img": render_image,
    "svg": render_inline_svg,
}
