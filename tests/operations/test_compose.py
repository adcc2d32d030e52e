"""docker-compose.yml, as Compose itself reads it. No container is started."""

import os
import re
import shutil
import subprocess
import sys
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest
import yaml

from app.settings import Settings
from tests.needs import need
from tests.servers import ROOT

PASSWORD = "p@ss/word:#1"


def find_compose():
    if shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], check=False).returncode:
        return ["docker", "compose"]
    # Version 1, which Debian still has, calls itself docker-compose.
    program = shutil.which("docker-compose")
    return program and subprocess.check_output([program, "version"]).startswith(b"Docker Compose") and [program]


def compose_config(folder, dot_env):
    command = need(find_compose(), "Docker Compose 2 or later")
    shutil.copytree(ROOT / "deploy", folder / "deploy")
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text(dot_env)
    env = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("POSTGRES_", "KLONDIKE_", "HTTPS_DOMAIN"))
    }
    return subprocess.run([*command, "config"], cwd=folder, env=env, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    dot_env = f"POSTGRES_PASSWORD='{PASSWORD}'\nKLONDIKE_REQUIRE_ACCOUNT=on\n"
    finished = compose_config(tmp_path_factory.mktemp("compose"), dot_env)
    assert finished.returncode == 0, finished.stderr
    return yaml.safe_load(finished.stdout)


@pytest.mark.parametrize("dot_env", ["", "POSTGRES_PASSWORD=\n"])
def test_there_is_no_default_password(tmp_path, dot_env):
    finished = compose_config(tmp_path, dot_env)
    assert finished.returncode != 0
    assert "choose a password" in finished.stderr


def test_the_servers_get_the_databases_password_and_every_setting(stack):
    environment = stack["services"]["server"]["environment"]
    assert environment["PGPASSWORD"] == stack["services"]["database"]["environment"]["POSTGRES_PASSWORD"] == PASSWORD
    assert environment["KLONDIKE_REQUIRE_ACCOUNT"] == "on"
    assert environment.keys() - {"PGPASSWORD"} == {f"KLONDIKE_{name.upper()}" for name in Settings.model_fields}


def test_only_the_proxy_is_published(stack):
    assert [name for name, service in stack["services"].items() if service.get("ports")] == ["proxy"]


def published(stack):
    return [(int(port["published"]), port["target"]) for port in stack["services"]["proxy"]["ports"]]


def test_one_line_turns_https_on(stack, tmp_path):
    assert published(stack) == [(8000, 80)]
    assert stack["services"]["proxy"]["environment"]["SITE_ADDRESS"] == ":80"
    assert stack["services"]["server"]["environment"]["KLONDIKE_PUBLIC_URL"] == ""
    secure = yaml.safe_load(compose_config(tmp_path, "POSTGRES_PASSWORD=x\nHTTPS_DOMAIN=cards.example.org\n").stdout)
    assert published(secure) == [(80, 80), (443, 443)]
    assert secure["services"]["proxy"]["environment"]["SITE_ADDRESS"] == "cards.example.org"
    assert secure["services"]["server"]["environment"]["KLONDIKE_PUBLIC_URL"] == "https://cards.example.org"


def test_the_proxys_configuration_is_built_in_so_that_an_upgrade_applies_it(stack):
    proxy = stack["services"]["proxy"]
    assert "COPY Caddyfile /etc/caddy/Caddyfile" in Path(proxy["build"]["context"], "Dockerfile").read_text()
    assert [(volume["type"], volume["target"]) for volume in proxy["volumes"]] == [("volume", "/data")]


def test_backups_go_to_a_volume_unless_they_are_turned_off(stack, tmp_path):
    server = stack["services"]["server"]
    assert [volume["target"] for volume in server["volumes"]] == [server["environment"]["KLONDIKE_BACKUP_FOLDER"]]
    without = yaml.safe_load(compose_config(tmp_path, "POSTGRES_PASSWORD=x\nKLONDIKE_BACKUP_FOLDER=\n").stdout)
    assert without["services"]["server"]["environment"]["KLONDIKE_BACKUP_FOLDER"] == ""


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = (ROOT / "deploy" / "klondike.service").read_text().replace("/opt/klondike/bin/klondike", sys.executable)
    (file := tmp_path / "klondike.service").write_text(unit)
    command = [need(shutil.which("systemd-analyze"), "systemd"), "verify", file]
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    assert finished.returncode == 0 and "klondike.service" not in finished.stderr, finished.stderr


def test_the_servers_trust_an_address_that_only_the_proxy_can_have(stack):
    address = stack["services"]["proxy"]["networks"]["default"]["ipv4_address"]
    network, _ = stack["networks"]["default"]["ipam"]["config"]
    assert stack["services"]["server"]["environment"]["KLONDIKE_TRUSTED_PROXIES"] == address
    assert ip_address(address) in ip_network(network["subnet"])
    assert ip_address(address) not in ip_network(network["ip_range"])


def test_ipv6_visitors_reach_the_proxy_with_their_own_addresses(stack):
    network = stack["networks"]["default"]
    assert network["enable_ipv6"]
    assert [ip_network(each["subnet"]).version for each in network["ipam"]["config"]] == [4, 6]


def test_the_image_and_the_makefile_use_one_version_of_uv():
    [version] = re.findall(r"UV_VERSION := (\S+)", (ROOT / "Makefile").read_text())
    assert f"uv=={version}\n" in (ROOT / "Dockerfile").read_text()
