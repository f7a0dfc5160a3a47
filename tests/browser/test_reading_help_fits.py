"""Every kind of decision of every game, for a pupil who uses all the reading help at once."""

from django.test import Client

from games.registry import KEYS
from tests.browser.conftest import chromium
from tests.browser.test_reading import GERMAN, voices
from tests.pages import inventory
from tests.pages.album import Album
from tests.pages.viewer import Viewer

# What a seat alone is shown, by the game's rules. Each must come up, and be warned of.
SECRETS = (
    "#ky-hand label, #ky-coffers, #ky-dossier *, #ky-choice label",
    "[id^=kc-secret-], .sheet q:not(#kc-lobbies q)",
    "#kg-action[data-secrets] input[name=amount]",
    "#kl-hand li, .kl-verdict, [id^=kl-verdict-]",
    "#cp-held *, [id^=cp-lobby-] form",
    "#su-limit, #su-proposals *",
)
LOOK = """(secrets) => {
  const reached = (one) => {
    const box = one.getBoundingClientRect();
    const y = box.y + Math.min(22, box.height / 2);
    const top = document.elementFromPoint(box.x + box.width / 2, y);
    return Boolean(top) && (one.closest("label") || one).contains(top);
  };
  const canAct = () => ui.all("[data-due] :is(a, button, input)").some(reached);
  const html = document.documentElement;
  html.classList.add("read-aloud");
  const couldAct = canAct();
  html.classList.add("large-text");
  const headline = document.querySelector(".table__headline");
  const faults = {
    "has no bar to hear with": !reached(document.getElementById("hear")),
    "scrolls sideways": html.scrollWidth > html.clientWidth,
    "hides what to do": !reached(headline) || (couldAct && !canAct()),
  };
  for (const sheet of ui.all(".sheet")) {
    sheet.classList.add("is-open");
    const box = sheet.firstElementChild;
    faults[`${sheet.id} scrolls sideways`] = box.scrollWidth > box.clientWidth;
    sheet.classList.remove("is-open");
  }
  const met = secrets.filter((kind) => document.querySelector(kind));
  for (const kind of met) {
    faults[`reads out ${kind}`] = ui.all(kind).some((one) => !hear.wordsAt(one).isSecret);
  }
  return [Object.keys(faults).filter((one) => faults[one]), met];
}"""


def test_larger_text_fits_a_phone_in_german_and_secrets_are_warned_of(sit):
    album = Album(languages=("de",))
    album.take_part(Client(), "/glossary/")
    for key in KEYS:
        inventory._game(album, sit, key)
    inventory._summit(album, sit)
    faults, met = {}, set()
    with chromium() as browser:
        viewer = Viewer(browser, album)
        viewer.tab.evaluate(f"() => {{ {voices(GERMAN)} }}")
        for page in album.pages:
            if page.reader == "pupil" and "table__headline" in page.html["de"]:
                viewer.show(page, (390, 844))
                faults[page.name], secrets = viewer.tab.evaluate(LOOK, SECRETS)
                met.update(secrets)
    assert {name: found for name, found in faults.items() if found} == {}
    assert met == set(SECRETS)
