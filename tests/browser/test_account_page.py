import json

from playwright.sync_api import expect

from app.clock import DAY
from tests.browser.driver import Table, piles_of
from tests.browser.pages import (
    button,
    come_back,
    downloaded,
    figure,
    group_of,
    hold_cookie,
    in_dialog,
    link,
    lobby_of,
    lose_reply,
    on_one_database,
    region,
    submit,
    visit,
    win_daily,
)
from tests.callers import PASSWORD, Guest, Visitor, ok, refused, unique_name

pytestmark = on_one_database

NEW_PASSWORD = "black eight, red nine"


def expect_news(page, text):
    expect(page.get_by_role("status")).to_contain_text(text)


def test_a_guest_registers_and_signs_in_elsewhere_with_the_same_streak_history_and_game(server, new_page):
    server.fresh_day()
    guest, name = Guest(server), unique_name()
    win_daily(guest)
    server.advance(DAY)
    win_daily(guest)
    unfinished = guest.play(guest.deal(seed="kept"), "draw", "draw")

    home = visit(new_page, guest, "/account")
    submit(region(home, "Make an account"), "Make my account", name=name, password=PASSWORD)
    code = home.get_by_label("Recovery code", exact=True).input_value()
    assert code in downloaded(home, link(home, "Download"))
    button(home, "I have saved it").click()
    expect_news(home, "Your account is ready")
    assert code not in home.content()

    elsewhere = Table(new_page(server)).open()
    page = elsewhere.page
    elsewhere.play("draw")
    elsewhere.expect_version(1)
    page.goto("/account")
    submit(region(page, "Sign in"), "Sign in", name=name, password=PASSWORD)
    expect(page.get_by_role("dialog")).to_contain_text("games can come with you")
    in_dialog(page, "Close")
    assert elsewhere.api("GET", "/players/me")["guest"]
    button(region(page, "Sign in"), "Sign in").click()
    in_dialog(page, "Leave them behind")
    expect_news(page, "You are signed in.")

    page.goto("/record")
    expect(figure(page, "Daily streak")).to_have_text("2")
    expect(region(page, "History").locator("tbody tr")).to_have_count(3)
    elsewhere.open().expect_version(2)
    assert elsewhere.shown() == piles_of(unfinished)

    page.goto("/account")
    button(page, "Sign out").click()
    expect_news(page, "You are signed out.")
    elsewhere.open().expect_version(0)
    assert elsewhere.api("GET", "/players/me")["id"] != guest.id


def test_refusals_are_explained_and_a_recovery_code_lets_a_player_back_in(server, new_page):
    account = Guest(server).register()
    page = new_page(server)
    page.goto("/account")
    submit(region(page, "Or just choose a name"), "Save", name="wastenot")
    expect(page.get_by_role("heading", level=1)).to_have_text("wastenot")
    taken = refused(Guest(server).patch("/players/me", json={"name": account.name.upper()}), 409, "name_taken")[
        "detail"
    ]
    submit(region(page, "Make an account"), "Make my account", name=account.name.upper(), password=PASSWORD)
    expect(region(page, "Make an account")).to_contain_text(taken)
    submit(region(page, "Sign in"), "Sign in", name=account.name, password="not the one")
    expect(region(page, "Sign in")).to_contain_text("That name and password do not match an account.")

    button(page, "Forgot your password?").click()
    in_dialog(
        page, "Recover my account", name=account.name, recovery_code=account.recovery_code, new_password=NEW_PASSWORD
    )
    expect(region(page, "Save your recovery code").get_by_role("textbox")).not_to_have_value(account.recovery_code)
    button(page, "I have saved it").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(account.name)
    ok(Visitor(server).post("/sessions", json={"name": account.name, "password": NEW_PASSWORD}), 201)


def test_an_account_changes_its_secrets_and_tokens_becomes_a_bot_and_leaves(server, new_page):
    account = Guest(server).register()
    page = visit(new_page, account, "/account")
    button(page, "Change password").click()
    in_dialog(page, "Change password", password=PASSWORD, new_password=NEW_PASSWORD)
    expect_news(page, "Your password is changed")
    button(page, "Get a new code").click()
    in_dialog(page, "Get a new code", password=NEW_PASSWORD)
    button(page, "I have saved it").click()
    expect_news(page, "Your old recovery code no longer works.")

    expect(region(page, "API tokens")).to_be_hidden()
    page.get_by_text("For programmers").click()
    submit(region(page, "API tokens"), "Make a token", label="laptop")
    program = Visitor(server, page.get_by_label("Your new token").input_value())
    assert ok(program.get("/players/me"))["id"] == account.id
    button(page, "Revoke laptop").click()
    in_dialog(page, "Revoke")
    expect(region(page, "API tokens")).to_contain_text("The token is revoked.")
    refused(program.get("/players/me"), 401, "unauthenticated")

    button(page, "Declare a bot").click()
    in_dialog(page, "Declare a bot")
    expect_news(page, "This account is now a bot.")
    exported = json.loads(downloaded(page, link(page, "Download my data")))["player"]
    assert (exported["id"], exported["bot"]) == (account.id, True)

    button(page, "Delete everything").click()
    in_dialog(page, "Delete everything", password=PASSWORD)
    expect(page.get_by_role("dialog")).to_contain_text("do not match")
    in_dialog(page, "Delete everything", password=NEW_PASSWORD)
    expect_news(page, "Everything is deleted.")
    refused(account.get("/players/me"), 401, "unauthenticated")


def test_a_page_whose_session_has_ended_says_so_and_does_nothing(server, new_page):
    account = Guest(server).register()
    page = visit(new_page, account, "/account")
    page.get_by_text("For programmers").click()
    other_device = Visitor(server)
    ok(other_device.post("/sessions", json={"name": account.name, "password": PASSWORD}), 201)
    ok(other_device.post("/accounts/me/password", json={"password": PASSWORD, "new_password": NEW_PASSWORD}), 204)

    button(page, "Save").click()
    button(page, "Make a token").click()
    link(page, "Download my data").click()
    for panel in ("Your name", "API tokens", "Your data"):
        expect(region(page, panel)).to_contain_text("You were signed out.")
    button(page, "Delete everything").click()
    in_dialog(page, "Delete everything", password=NEW_PASSWORD)
    expect(page.get_by_role("dialog")).to_contain_text("You were signed out.")
    assert [cookie["value"] for cookie in page.context.cookies()] == [account.token]

    link(page.get_by_role("dialog"), "Sign in").click()
    expect(region(page, "Sign in").get_by_label("Name")).to_have_value(account.name)
    submit(region(page, "Sign in"), "Sign in", password=NEW_PASSWORD)
    expect_news(page, "You are signed in.")


def test_a_page_acts_only_for_the_player_that_it_shows(server, new_page):
    shown, other = Guest(server, "acehigh"), Guest(server, "deuce")
    page = visit(new_page, shown, "/account")
    button(page, "Delete everything").click()
    hold_cookie(page, other)
    in_dialog(page, "Delete everything")
    expect(page.get_by_role("dialog")).to_contain_text("You were signed out.")
    assert [ok(player.get("/players/me"))["name"] for player in (shown, other)] == ["acehigh", "deuce"]
    come_back(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("deuce")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_double_click_makes_one_token(server, new_page):
    player = Guest(server)
    page = visit(new_page, player, "/account")
    page.get_by_text("For programmers").click()
    button(page, "Make a token").dblclick(delay=150)
    expect(page.get_by_label("Your new token")).to_be_visible()
    assert len(ok(player.get("/players/me/tokens"))["items"]) == 1


def test_a_recovery_code_is_shown_even_if_the_reply_that_held_it_is_lost(server, new_page):
    name = unique_name()
    page = visit(new_page, Guest(server), "/account")
    lose_reply(page, "**/api/v1/accounts")
    submit(region(page, "Make an account"), "Make my account", name=name, password=PASSWORD)
    code = region(page, "Save your recovery code").get_by_role("textbox").input_value()

    page = new_page(server)
    page.goto("/account")
    lose_reply(page, "**/api/v1/accounts/recovery")
    button(page, "Forgot your password?").click()
    in_dialog(page, "Recover my account", name=name, recovery_code=code, new_password=NEW_PASSWORD)
    code = region(page, "Save your recovery code").get_by_role("textbox").input_value()
    ok(Visitor(server).post("/accounts/recovery", json={"name": name, "recovery_code": code, "new_password": PASSWORD}))


def test_leaving_an_unsaved_recovery_code_is_warned_of_before_and_after(server, new_page):
    page = new_page(server)
    page.goto("/account")
    submit(region(page, "Make an account"), "Make my account", name=unique_name(), password=PASSWORD)
    region(page, "Save your recovery code").wait_for()
    come_back(page)  # from a password manager
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    button(page, "Copy").click()
    page.reload()
    assert warnings == ["beforeunload"]
    expect(region(page, "Security")).to_contain_text("You may not have saved your recovery code.")
    button(page, "Get a new code").click()
    in_dialog(page, "Get a new code", password=PASSWORD)
    button(page, "I have saved it").click()
    expect(region(page, "Security")).not_to_contain_text("You may not have saved")


def test_the_warning_of_an_unsaved_code_outlasts_a_renaming_and_lets_no_wrong_code_pass(server, new_page):
    page, name = visit(new_page, Guest(server), "/account"), unique_name()
    page.on("dialog", lambda dialog: dialog.accept())
    submit(region(page, "Make an account"), "Make my account", name=unique_name(), password=PASSWORD)
    region(page, "Save your recovery code").wait_for()
    page.reload()
    submit(region(page, "Your name"), "Save", name=name)
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(region(page, "Security")).to_contain_text("You may not have saved your recovery code.")

    button(page, "Sign out").click()
    button(page, "Forgot your password?").click()
    in_dialog(page, "Recover my account", name=name, recovery_code="not the code", new_password=PASSWORD)
    expect(page.get_by_role("dialog")).to_contain_text("do not match")
    assert page.context.cookies() == []


def test_a_recovery_that_got_no_reply_signs_the_others_out_before_it_says_so(server, new_page):
    account, page = Guest(server).register(), new_page(server)
    page.goto("/account")
    page.route("**/api/v1/accounts/recovery", lambda route: route.abort(), times=1)
    button(page, "Forgot your password?").click()
    in_dialog(page, "Recover my account", name=account.name, recovery_code=account.recovery_code, new_password=PASSWORD)
    region(page, "Save your recovery code").wait_for()
    refused(account.get("/players/me"), 401, "unauthenticated")


def test_a_new_secret_stays_until_its_own_token_is_revoked(server, new_page):
    player = Guest(server)
    ok(player.post("/players/me/tokens", json={"label": "old"}), 201)
    page = visit(new_page, player, "/account")
    submit(region(page, "API tokens"), "Make a token", label="new")
    secret = page.get_by_label("Your new token")
    shown = secret.input_value()
    button(page, "Revoke old").click()
    in_dialog(page, "Revoke")
    expect(region(page, "API tokens")).to_contain_text("The token is revoked.")
    expect(secret).to_have_value(shown)
    submit(region(page, "Or just choose a name"), "Save", name="wastenot")
    expect_news(page, "Your name is saved.")
    expect(secret).to_have_value(shown)
    button(page, "Revoke new").click()
    in_dialog(page, "Revoke")
    expect(secret).to_have_count(0)


def test_a_deletion_is_confirmed_if_its_reply_is_lost_but_not_if_it_never_arrived(server, new_page):
    player = Guest(server)
    page = visit(new_page, player, "/account")
    lose_reply(page, "**/api/v1/players/me", "DELETE")
    cut = []

    def cut_first(route):
        return route.fallback() if cut or route.request.method != "DELETE" else cut.append(route.abort())

    page.route("**/api/v1/players/me", cut_first)
    button(page, "Delete everything").click()
    in_dialog(page, "Delete everything")
    expect(page.get_by_role("dialog")).to_contain_text("The server cannot be reached.")
    ok(player.get("/players/me"))
    in_dialog(page, "Delete everything")
    expect_news(page, "Everything is deleted.")
    refused(player.get("/players/me"), 401, "unauthenticated")


def test_signing_in_goes_back_to_the_invitation_and_never_to_another_site(server, new_page):
    account, host = Guest(server).register(), Guest(server)
    page = new_page(server)

    def sign_in():
        submit(region(page, "Sign in"), "Sign in", name=account.name, password=PASSWORD)

    for invitation in (f"/groups?invite={group_of(host)['invite']}", f"/match?id={lobby_of(host)}"):
        page.goto(invitation)
        link(page, "sign in").click()
        sign_in()
        expect(page).to_have_url(server.url + invitation)
        expect(page.get_by_role("button", name="Join the")).to_be_visible()
        expect(page.get_by_label("Your name")).to_have_count(0)
        page.context.clear_cookies()
        page.evaluate("localStorage.clear()")
    page.goto(f"/account?next=//localhost:{server.port}/guide")
    sign_in()
    expect_news(page, "You are signed in.")
