"""The browsing tools and arguments that a model may use. Anything that is not listed is refused.

Scripts and request details are left out because they could reveal cookies, and so is all that names a file.
"""

import re
from dataclasses import replace

from upay3food_domain.checkout.special_requests import is_at_host
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolCall
from upay3food_domain.errors import InvalidInput

ALLOWED = {
    "browser_navigate": "url",
    "browser_navigate_back": "",
    "browser_tabs": "action index url",
    "browser_snapshot": "target depth boxes",
    "browser_find": "text regex maxResults",
    "browser_take_screenshot": "element target type fullPage scale",
    "browser_console_messages": "level all",
    "browser_click": "element target doubleClick modifiers",
    "browser_hover": "element target",
    "browser_drag": "startElement startTarget endElement endTarget",
    "browser_type": "element target text submit slowly",
    "browser_fill_form": "fields",
    "browser_select_option": "element target values",
    "browser_press_key": "key",
    "browser_handle_dialog": "accept promptText",
    "browser_wait_for": "time text textGone",
    "browser_resize": "width height",
}
_WEB_ADDRESS = re.compile(r"https?://[^/\\\s].*|about:blank", re.IGNORECASE)
_BARE_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:[/?#].*)?")
# The clipboard is the user's, and may hold a password or her card.
_PASTES = re.compile(r".*(?:control|meta).*\+(?:key)?v|.*\+(?:insert|numpad0)|(?:.*\+)?paste", re.IGNORECASE)


def offered(tool: Tool) -> Tool | None:
    """The tool with only its allowed arguments, or None if it is not allowed."""
    if tool.name not in ALLOWED:
        return None
    allowed = ALLOWED[tool.name].split()
    properties = {name: each for name, each in tool.schema["properties"].items() if name in allowed}
    return replace(tool, schema={**tool.schema, "properties": properties})


def checked(call: ToolCall, cdp_url: str) -> ToolCall:
    """The call with its URL completed. Raises InvalidInput if it is not allowed."""
    if call.name not in ALLOWED:
        raise InvalidInput("agent.call.no_such_tool")
    if unknown := sorted(call.arguments.keys() - ALLOWED[call.name].split()):
        raise InvalidInput("agent.call.unknown_argument", tool=call.name, argument=unknown[0][:40])
    if _PASTES.fullmatch(str(call.arguments.get("key", ""))):
        raise InvalidInput("agent.call.paste")
    if "url" not in call.arguments:
        return call
    url = str(call.arguments["url"]).strip()
    url = f"https://{url}" if _BARE_HOST.fullmatch(url) else url
    if not _WEB_ADDRESS.fullmatch(url) or is_at_host(url, [cdp_url.partition("://")[2].partition("/")[0]]):
        raise InvalidInput("agent.call.not_a_site")
    return ToolCall(call.name, {**call.arguments, "url": url})
