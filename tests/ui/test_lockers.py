"""What is kept for each browser, for how long, and in how much memory."""

from treeviz.data.source import Source
from treeviz.ui.lockers import Address, Lockers

HOUR, MEGABYTE = 3_600, 2**20


def put(lockers, browser, content, name="rows.csv"):
    return Address(browser, "train", lockers.put_files(browser, "train", [Source(name, content)]))


def megabyte(filling):
    return bytes([filling]) * MEGABYTE


def test_files_and_work_last_a_day_from_their_last_use():
    now = 0
    lockers = Lockers(clock=lambda: now)
    used, unused, cuts = put(lockers, "a", b"1"), put(lockers, "b", b"2"), Address("a", "cuts", "tree")
    lockers.put_work(cuts, ["3.17"])
    now = 23 * HOUR
    lockers.expire()
    assert lockers.files(used) == (Source("rows.csv", b"1"),) and lockers.work(cuts) == ["3.17"]
    now = 25 * HOUR
    lockers.expire()
    assert lockers.files(used) and lockers.files(unused) is None and lockers.work(cuts) == []


def test_a_fingerprint_opens_nothing_for_another_browser():
    lockers = Lockers()
    address = put(lockers, "owner", b"secret")
    assert lockers.files(address._replace(key="other")) is None
    assert lockers.latest("other", "train") is None


def test_a_file_that_many_upload_is_held_once_under_each_ones_name():
    lockers = Lockers(2 * MEGABYTE)
    addresses = [put(lockers, str(user), megabyte(0), f"{user}.csv") for user in range(32)]
    files = [lockers.files(address)[0] for address in addresses]
    assert [file.name for file in files] == [f"{user}.csv" for user in range(32)]
    assert len({id(file.content) for file in files}) == 1


def test_replaced_files_make_room_first_and_then_the_longest_unused():
    lockers = Lockers(int(3.5 * MEGABYTE))
    sleeper, first = put(lockers, "sleeper", megabyte(0)), put(lockers, "busy", megabyte(1))
    latest = first
    for filling in range(2, 10):
        lockers.put_aside(latest)
        latest = put(lockers, "busy", megabyte(filling))
    assert lockers.files(first) is None and lockers.files(sleeper) and lockers.files(latest)
    others = [put(lockers, f"other {filling}", megabyte(filling)) for filling in (10, 11)]
    assert lockers.files(sleeper) is None and all(map(lockers.files, [latest, *others]))
