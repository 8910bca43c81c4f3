"""Markdown as WhatsApp writes it.

A single `*` stays as it is: the bot's texts already use it for WhatsApp's bold.
"""

import re

# Code and addresses are passed on untouched, whatever marks they hold.
_VERBATIM = r"```.*?```|`[^`\n]+`|https?://[^\s*~<>]+|(?<![\w.+-])[\w.+-]+@[\w.-]+"
_LINK = r"!?\[(?P<label>[^\[\]\n]*)\]\((?P<url>(?:[^\s()]|\([^\s()]*\))+)\)"
# A masked number, such as ***.456.789-**, is not emphasis.
_INSIDE = r"[^\s*_~./-](?:[^\n]{0,500}?\S)??"
_MARK = re.compile(
    rf"{_LINK}|<(?P<bare>https?://[^\s<>]+)>|{_VERBATIM}"
    r"|^\#{1,6}[ ]+(?P<heading>[^\n]+)"
    r"|^(?P<indent>[ ]*)(?:\*[ ]+(?=\S)|\+[ ]+(?=[^\s0-9(]))"
    rf"|(?<!\w)(?P<mark>\*\*\*|\*\*|__|~~)(?P<inside>{_INSIDE})(?P=mark)(?!\w)",
    re.DOTALL | re.MULTILINE,
)
_FENCE_LANGUAGE = re.compile(r"\A```[a-z]+\n")
_WRAPPED = {"***": "*_{}_*", "**": "*{}*", "__": "*{}*", "~~": "~{}~"}


def to_whatsapp(markdown: str) -> str:
    return _MARK.sub(_convert, markdown)


def _convert(found: re.Match[str]) -> str:
    if url := found["url"]:
        label = to_whatsapp(found["label"])
        return (
            f"{label} ({url})"
            if label not in {"", url, url.removeprefix("mailto:")}
            else label or url
        )
    if heading := found["heading"]:
        return f"*{to_whatsapp(heading.lstrip('# ')).strip().strip('*')}*"
    if found["indent"] is not None:
        return f"{found['indent']}- "
    if mark := found["mark"]:
        return _WRAPPED[mark].format(to_whatsapp(found["inside"]))
    return found["bare"] or _FENCE_LANGUAGE.sub("```\n", found[0])
