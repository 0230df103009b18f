"""Reading the lead's pages and sending their forms, as a browser without JavaScript does."""

import io
import zipfile
from urllib.parse import urljoin

from bs4 import BeautifulSoup


def soup(reply):
    return BeautifulSoup(reply.text, "html.parser")


def words(reply):
    return " ".join(soup(reply).get_text(" ").split())


def rows(reply, title):
    table = soup(reply).select_one(f'[aria-label="{title}"] tbody')
    return [[" ".join(c.get_text(" ").split()) for c in r.select("th, td")] for r in table("tr")]


def marked(reply):
    """The names and values of the fields that are marked as wrong."""
    return {field["name"]: _value(field) for field in soup(reply).select('[aria-invalid="true"]')}


def press(client, reply, title, within="main", **typed):
    """Press a button, with the page's own values in the fields that are not typed over."""
    button = next(
        each
        for each in soup(reply).select(f"{within} button")
        if title in (each.get_text().strip(), each.get("aria-label"))
    )
    form, values = button.find_parent("form"), {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.get("type") not in ("checkbox", "file") or field.has_attr("checked"):
            values.setdefault(field["name"], []).append(_value(field))
    if button.has_attr("name"):
        values[button["name"]] = button.get("value", "")
    action = urljoin(reply.request.path, button.get("formaction") or form.get("action", ""))
    return client.post(action, data=values | typed, follow_redirects=True)


def zipped(*folders, flat=False):
    """An archive of the folders, or with `flat` of what the one folder holds."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for folder in folders:
            for path in folder.rglob("*"):
                archive.write(path, path.relative_to(folder if flat else folder.parent))
    content.seek(0)
    return content


def _value(field):
    if field.name == "select":
        field = field.select_one("option[selected]") or field.option
    return field.get("value", field.get_text())
