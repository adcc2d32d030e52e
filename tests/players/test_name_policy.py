import pytest

from app.languages import LANGUAGES
from app.players.default_names import DefaultName
from app.players.name_policy import NamePolicy
from app.settings import Settings
from klondike_engine.messages import Message
from tests.callers import PASSWORD, Guest, Visitor, ok, refused, unique_name
from tests.moderation.moderators import Moderator
from tests.servers import klondike_here

POLICY = NamePolicy(Settings(site_name="Patience Club", blocked_words="zorp, bad wolf", allowed_words="Kinky"), None)

OFFICIAL = """admin|ADMIN|Admin2|4dm1n|AdmIn|adrnin|a d m i n|A.D.M.I.N|Аdmіn|ΑDΜΙΝ|ａｄｍｉｎ|𝐚𝐝𝐦𝐢𝐧|ᴀᴅᴍɪɴ|🅐🅓🅜🅘🅝|Ádmïn|
Moderator|M0derator|Мoderator|ModeratorJane|jane_admin|Modérateur|[MOD]|Staff|System|Operator|Klondike|KIondike|
Klondike Team|Klondike Support|The House|House 3|H0us3 1|Ηouse 2|House player|A deleted player|Patience Club|
PatienceClub staff|管理者|運営|Mod Ada|ModAda|Ada (mod)|m0d_ada|Staff Ada|Ada from Support|Operator Ada|Betreiber|
Der Betreiber|Betreiberin Ada|Klondike Hilfe|Das Haus|Operador|Equipo de Klondike|Soporte Ana|Cuenta oficial|
L’exploitant|Équipe Klondike|Opérateur Léa|Suporte|Moderação|Equipe do Klondike|運営スタッフ|運営の山田|
管理人A|ｽﾀｯﾌ山田|運 営|公式アカウント|Klondike事務局"""
ABUSIVE = """fuck|Fuck You|fuckyou|xXfuckXx|f.u.c.k|f u c k|fuuuck|ｆｕｃｋ|fuсk|sh1t|shit123|
big_cunt|BigCunt|cunts|n1gger|
Hitler|Arschloch|connard|Hijo de puta|caralho|ちんこ|Zorp|Big Bad Wolf|bItCh"""
LINKS = """http://a.b|www.cards|spam.com|Visit SPAM.COM now|bit.ly/abc|t.me/x|win.xyz|me@mail.org|spam dot com|
spam(.)net|ｓｐａｍ．ｃｏｍ|spam。com|10.1.2.3|best_casino.net"""
FINE = """Scunthorpe|Penistone|Cockburn|Assange|Hancock|Dickens|Dick Turpin|Sussex|Essex Girl|Analyst|Therapist|Bass|
Cassandra|Shitake|Matsushita|Snigger|Peter|Pinto|Concha|Kike|Pau|Mama|Gerber|Semen Petrov|Lolita|Fukuda|Cummings|Titus|
Badminton|Modest Mouse|Dr House|Housewife|Klondike Kate|Stafford|Team Rocket|Patience|Player 8008|Guest 45500|R2D2|
J.R.R. Tolkien|B.S. Johnson|Dr.No|St. John|Mr.T|v1.2|Zoë|Łukasz|Мария|Νίκος|山田太郎|デブラ|محمد|🃏|Kinky Friedman|
Modesty|Moda|Amod|Model|Modder|Modo Turbo|Modric|Smooth Operator|Joe Root|Staffan|Flagstaff|Supporter|Full House|
Casanova|Casado|Hausmann|Maisonneuve|Adam|Ana da Casa Azul|Treiber|スタッフォード|フラッグスタッフ|非公式|幸運|式部"""


def names(text):
    return text.replace("\n", "").split("|")


@pytest.mark.parametrize(("listed", "why"), [(OFFICIAL, "staff"), (ABUSIVE, "a word"), (LINKS, "address")])
def test_a_name_is_refused_with_its_reason(listed, why):
    assert [name for name in names(listed) if why not in str(POLICY.fault_in(name))] == []


def test_real_names_and_harmless_words_pass():
    assert [name for name in names(FINE) if POLICY.fault_in(name)] == []


def test_what_the_site_calls_its_own_people_is_reserved_in_each_language():
    own = [DefaultName.of("house", 2).message, Message("house player"), Message("moderator"), Message("Moderation")]
    own += [Message("Removed player"), Message("A deleted player")]
    said = [message.say(language) for message in own for language in LANGUAGES.values()]
    assert [name for name in said if not POLICY.fault_in(name)] == []


def test_a_match_may_be_the_staffs_but_not_the_sites():
    titles = ["Staff tournament", "Support team cup", "スタッフ大会", "Klondike staff", "Official league", "運営大会"]
    assert [bool(POLICY.fault_in(title, is_player=False)) for title in titles] == [False] * 3 + [True] * 3


def test_a_name_that_looks_like_a_moderators_is_refused(server):
    moderator, guest = Moderator(server), Guest(server)
    name = ok(moderator.patch("/players/me", json={"name": unique_name("Rosa Bell")}))["name"]
    twins = [name.replace(*swap) for swap in (("o", "о"), ("B", "В"), ("ll", "II"), (" ", "_"), ("a", "á"))]
    for twin in twins:
        refused(guest.patch("/players/me", json={"name": twin}), 422, "invalid_name")
        refused(Visitor(server).post("/players", json={"name": twin}), 422, "invalid_name")
    refused(guest.patch("/players/me", json={"name": name}), 409, "name_taken")
    ok(guest.patch("/players/me", json={"name": "Rosa Bell"}))
    ok(moderator.patch("/players/me", json={"name": twins[-1]}))


def test_only_a_moderator_goes_by_their_name_in_a_match(server):
    moderator, host, guest = Moderator(server), Guest(server), Guest(server)
    seats = f"/matches/{ok(host.post('/matches', json={'pace': 'own_time'}), 201)['id']}/players"
    for name in (moderator.name, moderator.name.upper()):
        refused(guest.post(seats, json={"name": name}), 422, "invalid_name")
        refused(host.patch(f"{seats}/me", json={"name": name}), 422, "invalid_name")
    ok(moderator.post(seats, json={"name": moderator.name.upper()}))
    ok(guest.post(seats, json={"name": Guest(server).register().name}))


def test_every_way_to_take_a_name_is_checked_and_a_stored_one_is_kept(server):
    guest = Guest(server)
    match = ok(guest.post("/matches", json={"pace": "own_time"}), 201)
    for name in ("Аdmin", "shit", "spam.com"):
        body = {"name": name}
        for reply in (
            Visitor(server).post("/players", json=body),
            guest.patch("/players/me", json=body),
            guest.post("/accounts", json=body | {"password": PASSWORD}),
            Guest(server).post(f"/matches/{match['id']}/players", json=body),
            guest.patch(f"/matches/{match['id']}/players/{guest.id}", json=body),
        ):
            refused(reply, 422, "invalid_name")

    stored = unique_name("Admin")
    assert klondike_here("moderate", "rename", guest.id, stored, "--database", server.database_url).returncode == 0
    ok(guest.patch("/players/me", json={"name": stored}))
    guest.register(stored)
    assert ok(Visitor(server).post("/sessions", json={"name": stored, "password": PASSWORD}), 201)["name"] == stored
