"""Holding what the site says to the model."""

from collections import Counter

from tests.callers import Visitor, ok, refused
from tests.matches.racing import wait_for_places
from tests.simulation.model import DAILY_RULES, ONE_DAY


def agree(said, happened):
    assert said == happened, f"The site says\n{said}\nand the model\n{happened}"


def check_person(site, person):
    model = site.model
    me = site.get(person, "/players/me")
    agree((me["name"], me["guest"], me["banned"]), (person.name, person.guest, person.banned))
    agree(me["settings"], person.settings)
    agree(
        Counter(notice["kind"] for notice in site.get(person, "/players/me/notices")["items"]),
        Counter(person.notices + ["review_open"] * len(model.reviews_to_tell(person))),
    )
    if person.banned:
        return

    record = site.get(person, "/players/me/record")
    agree((record["streak"]["current"], record["streak"]["longest"]), model.streak(person))
    said, happened = Counter(), Counter()
    for row in record["rule_sets"]:
        said.update({(row["rules"]["preset"], row["category"], figure): row[figure] for figure in ("played", "won")})
    for play in person.plays:
        if play.is_over and (play.deal or play.game.version):
            happened[play.game.rules.preset, play.kind, "played"] += 1
            happened[play.game.rules.preset, play.kind, "won"] += play.is_on_record_as_won
    agree(said, happened)
    agree(sum(row["played"] for row in record["games"]), sum(row["played"] for row in record["rule_sets"]))

    calendar = site.get(person, "/players/me/calendar")["items"]
    attempts, wins = {play.id for play in model.dailies_of(person).values()}, model.wins_of(person)
    agree(
        {(entry["date"], entry["rules"]): entry["win"] for entry in calendar},
        {(str(key[0]), key[1]): wins.get(key, [None])[0] for key in [*model.dailies_of(person), *wins]},
    )
    trophies = site.get(person, "/players/me/trophies")["items"]
    agree({each["period"]: each["level"] for each in trophies if each["kind"] == "month"}, model.months(person))
    agree(
        [
            [entry[name] for name in ("date", "rules", "won", "cards", "local_date")]
            for entry in calendar
            if entry["game_id"] in attempts
        ],
        [
            [str(day), rules, play.status == "won", play.cards, play.own_date and str(play.own_date)]
            if play.is_over
            else [str(day), rules, None, None, None]
            for (day, rules), play in model.dailies_of(person).items()
        ],
    )

    games = site.get(person, "/games", limit=100)["items"]
    agree(
        {game["id"]: (game["status"], game["version"]) for game in games},
        {play.id: (play.status, play.game.version) for play in person.plays[-100:]},
    )
    if person.plays:  # for the search of its reply
        site.get(person, f"/games/{person.plays[-1].id}")

    groups = site.get(person, "/groups")["items"]
    agree(
        {group["id"]: group["size"] for group in groups},
        {group.id: len(group.members) for group in model.groups if person in group.members},
    )


def check_ghosts(site, person):
    """Those of the person's latest unranked game of a daily."""
    play = next((each for each in reversed(person.plays) if each.practises), None)
    if play is None or person.banned:
        return
    path, deal = f"/games/{play.id}/ghosts", site.model.dailies[play.practises]
    tries = [each for each in person.plays if each.seed == play.seed and each.is_over and each.game.version]
    tries = [each for each in tries if not each.hidden]
    listed = site.get(person, path)
    agree(
        (listed["bests"]["tries"], listed["bests"]["most_cards"]),
        (len(tries), max((each.cards for each in tries), default=None)),
    )
    board = site.model.board(*play.practises, "score") if site.model.now >= deal.closes_at else []
    winners = [each["player"]["id"] for each in listed["items"] if each["id"] == "winner"]
    agree(winners, [each.person.id for each in board[:1]])
    if others := list(deal.plays.values()):
        other = others[site.model.now % len(others)]
        reply = person.client.get(f"{path}/player-{other.person.id}")
        agree(reply.is_success, other in board)
        if other in board:
            end = reply.json()["steps"][-1]
            agree((end["cards"], end["face_down"]), (other.cards, sum(map(len, other.game.position.down))))
            agree(reply.json()["elapsed_ms"], other.elapsed_ms)


def check_export(site, person):
    export = site.get(person, "/players/me/export")
    agree({game["id"] for game in export["games"]}, {play.id for play in person.plays})
    agree((export["rating"]["rating"], export["rating"]["races"]), (1500, 0))  # nobody has raced the house


def _reader(site, people):
    """Looking must not change what the dice do next."""
    people = [person for person in people if not (person.banned or person.deleted)]
    return people[site.model.now % len(people)] if people else None


def check_profile(site, person):
    model, path = site.model, f"/players/{person.id}"
    if person.banned or person.deleted:
        refused(site.visitor.get(path), 404, "not_found")
        return
    reader = _reader(site, (each for each in model.people if each is not person))
    profile = site.get(reader, path)
    counted = [(key, play) for key, play in model.dailies_of(person).items() if play.counts]
    latest = sorted(counted, key=lambda each: (each[1].ended_at, each[0]), reverse=True)[:10]
    agree(
        [(row["date"], row["rules"], row["rank"]) for row in profile["results"]["items"]],
        [(str(key[0]), key[1], model.board(*key, "score").index(play) + 1) for key, play in latest],
    )
    agree(profile["head_to_head"], reader and model.meetings(reader, person))
    agree(profile.get("streak", {}).get("longest"), model.streak(person)[1] if person.public else None)


def check_links(site, person):
    """As a stranger whose replies are not searched, since a link shows every card."""
    for play in (play for play in person.plays if play.code):
        reply = Visitor(site.server).get(f"/shared-games/{play.code}")
        if person.deleted or not play.counts:
            refused(reply, 404, "not_found")
        elif site.model.is_secret(play):
            refused(reply, 403, "embargoed")
        else:
            agree([entry["move"] for entry in ok(reply)["moves"]], play.game.log())


def check_board(site, day, rules, by="score", group=None, undos="any"):
    reader = _reader(site, group.members if group else site.model.people)
    if group and not reader:
        return
    scope = f"/groups/{group.id}" if group else ""
    board = site.get(reader, f"{scope}/dailies/{day}/{rules}/leaderboard", by=by, undos=undos)
    plays = site.model.board(day, rules, by, group and group.members)
    plays = [play for play in plays if undos == "any" or not play.game.undos]
    figures = ("rank", "won", "cards", "score", "moves", "undos", "elapsed_ms")
    agree(
        [(row["player"]["name"], *map(row.get, figures)) for row in board["items"]],
        [
            (
                play.person.name,
                rank,
                play.status == "won",
                play.cards,
                play.game.score(),
                play.game.version,
                play.game.undos,
                play.elapsed_ms,
            )
            for rank, play in enumerate(plays, 1)
        ],
    )
    agree(board["total"], len(plays))
    agree(sum(each["results"] for each in board["histogram"]["cards"]), len(plays))
    ranks = {play.person: rank for rank, play in enumerate(plays, 1)}
    agree(board["me"] and board["me"]["rank"], ranks.get(reader))


def check_standings(site, rules, period, group=None):
    reader, today = _reader(site, group.members if group else site.model.people), site.model.today
    if group and not reader:
        return
    period_of = {"week": lambda day: day.isocalendar()[:2], "month": lambda day: day.replace(day=1), "all": bool}[
        period
    ]
    totals = site.model.standings(rules, lambda day: period_of(day) == period_of(today), group and group.members)
    standings = site.get(reader, f"{f'/groups/{group.id}' if group else ''}/standings/{rules}/{period}")
    in_order = sorted(totals.items(), key=lambda item: (-item[1][0], item[1][3]))
    figures = ("rank", "points", "played", "won", "elapsed_ms")
    agree(
        [(row["player"]["name"], *map(row.get, figures)) for row in standings["items"]],
        [(person.name, rank, *total) for rank, (person, total) in enumerate(in_order, 1)],
    )
    agree(standings["total"], len(totals))


def check_group(site, group):
    if reader := _reader(site, group.members):
        shown = site.get(reader, f"/groups/{group.id}")
        agree([member["name"] for member in shown["members"]], [person.name for person in group.members])
        agree((shown["size"], shown["owner_id"]), (len(group.members), group.owner.id))


def _label(match, person):
    seat = match.seats[person]
    return None if person.deleted else "Removed player" if seat.state == "removed" else seat.name or person.name


def _label_in(row):
    return None if row["player"]["deleted"] else row["label"].partition(" (")[0]


def check_match(site, match):
    now, path, reader = site.model.now, f"/matches/{match.id}", _reader(site, [*match.seats])
    shown = site.get(reader, path)
    agree((shown["status"], shown["locked"]), (match.status(now), match.locked))
    agree((shown["host_id"], shown["size"]), (match.host and match.host.id, len(match.seated())))
    agree(Counter(map(_label_in, shown["players"])), Counter(_label(match, person) for person in match.seated()))
    agree(shown["seat"], match.seats[reader].state if reader else None)

    for number, (deal, said) in enumerate(zip(match.deals, shown["deals"], strict=True), 1):
        places = match.places(deal)
        agree((said["status"], said["finishers"]), (deal.status(now), len(places)))
        agree(said["seed"] is None, deal.status(now) != "finished" or match.kind == "challenge")
        if deal.status(now) != "waiting":
            to_finish = [
                person
                for person in match.seated()
                if (not deal.plays[person].is_over if person in deal.plays else not deal.is_live)
            ]
            agree(said["entrants"], len(places) + len(to_finish) * (deal.status(now) == "running"))
            board = site.get(reader, f"{path}/deals/{number}/leaderboard")
            agree(
                Counter((_label_in(row), row["rank"], row["points"]) for row in board["items"]),
                Counter(((_label(match, person), *place) for person, place in places.items())),
            )

    totals = match.totals()
    standings = site.get(reader, f"{path}/standings")
    agree(
        Counter((_label_in(row), row["rank"], row["points"]) for row in standings["items"]),
        Counter(
            (
                (_label(match, person), 1 + sum((other > points for other in totals.values())), points)
                for person, points in totals.items()
            )
        ),
    )
    if match.kind == "arena":
        _check_places(site, match)


def _check_places(site, arena):
    wait_for_places(site.server)
    placed = {play.person for deal in arena.deals for play in deal.results()}
    totals = {person: points for person, points in arena.totals().items() if person in placed}
    for person in arena.seats:
        if not (person.banned or person.deleted):
            [shown] = (each for each in site.get(None, f"/players/{person.id}")["arenas"] if each["id"] == arena.id)
            rank = 1 + sum(points > totals[person] for points in totals.values())
            agree((shown["rank"], shown["points"], shown["size"]), (rank, totals[person], len(totals)))


def check_what_is_going_on(site, people):
    """The people concerned, and all that is open or has just closed."""
    model = site.model
    for person in people:
        if not person.deleted:
            check_person(site, person)
            check_ghosts(site, person)
        check_profile(site, person)
        check_links(site, person)
    for rules in DAILY_RULES:
        for day in (model.today - ONE_DAY, model.today):
            if (day, rules) in model.dailies and model.dailies[day, rules].plays:
                check_board(site, day, rules)
        check_standings(site, rules, "week")
    for match in model.matches:
        if match in model.matches[-2:] or match.status(model.now) != "finished":
            check_match(site, match)
    for group in model.groups:
        check_group(site, group)


def check_everything(site):
    model = site.model
    for person in model.present():
        check_person(site, person)
        check_export(site, person)
    for person in model.people:
        check_profile(site, person)
        check_links(site, person)
    for group in [None, *model.groups]:
        for (day, rules), deal in list(model.dailies.items()):
            for by in ("score", "time", "moves") if deal.plays else ():
                check_board(site, day, rules, by, group)
            if deal.plays:
                check_board(site, day, rules, "score", group, undos="none")
        for rules in DAILY_RULES:
            for period in ("week", "month", "all"):
                check_standings(site, rules, period, group)
    for match in model.matches:
        check_match(site, match)
    for group in model.groups:
        check_group(site, group)
