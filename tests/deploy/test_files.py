import os
import re
import shutil
import socket
import subprocess
import sys

from fragata_server.settings import Settings
from tests.deploy.image import health_check, instructions
from tests.deploy.proxies import DEPLOY, substituted
from tests.support.engines import program


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=100, check=False, **options)


def test_systemd_accepts_the_unit_and_rates_it_as_confined(tmp_path):
    analyze, unit = program("systemd-analyze", "systemd"), tmp_path / "fragata.service"
    unit.write_text(substituted(unit.name, {"/opt/fragata/bin/fragata": sys.executable}))
    verified = run(analyze, "verify", unit)
    assert verified.returncode == 0, verified.stderr
    assert unit.name not in verified.stderr  # a misspelt key is only a warning
    rated = run(analyze, "security", "--offline=true", "--threshold=20", unit)
    assert rated.returncode == 0, rated.stdout + rated.stderr


def test_compose_accepts_its_file_once_the_domain_is_named(tmp_path):
    compose, folder = program("docker-compose", "docker-compose"), tmp_path / "deploy"
    shutil.copytree(DEPLOY, folder)
    (folder / ".env").write_text("")
    assert "set FRAGATA_DOMAIN" in run(compose, "config", cwd=folder).stderr
    (folder / ".env").write_text("FRAGATA_DOMAIN=games.example.org\n")
    done = run(compose, "config", cwd=folder)
    assert done.returncode == 0, done.stderr
    assert "FRAGATA_PUBLIC_URL: https://games.example.org" in done.stdout
    proxies = re.search(r"FRAGATA_TRUSTED_PROXIES: (\S+)", done.stdout)[1]
    assert f"subnet: {proxies}" in done.stdout


def test_the_clusters_compose_file_needs_its_secrets_and_agrees_with_the_balancer(tmp_path):
    compose, folder = program("docker-compose", "docker-compose"), tmp_path / "deploy/cluster"
    shutil.copytree(DEPLOY, folder.parent)
    named = "FRAGATA_DOMAIN=games.example.org\nPOSTGRES_PASSWORD=first\n"
    (folder / ".env").write_text(named)
    assert "set REDIS_PASSWORD" in run(compose, "config", cwd=folder).stderr
    (folder / ".env").write_text(named + "REDIS_PASSWORD=second\n")
    done = run(compose, "config", cwd=folder)
    assert done.returncode == 0, done.stderr
    for line in ("postgresql://fragata:first@postgres/fragata", "redis://:second@redis", "EXTRAS: cluster"):
        assert done.stdout.count(line) >= 3
    balancer, *nodes = re.findall(r"ipv4_address: (\S+)", done.stdout.partition("services:")[2])[:4]
    assert f"FRAGATA_TRUSTED_PROXIES: {balancer}" in done.stdout
    assert re.findall(r"server (\S+):8715", (folder / "nginx.conf").read_text()) == nodes


def test_the_image_is_not_root_and_its_health_check_tells_a_live_server_from_none(process):
    def check(port):
        environment = os.environ | {"FRAGATA_PORT": str(port)}
        return run(sys.executable, *health_check()[1:], env=environment).returncode

    assert int(dict(instructions())["USER"].partition(":")[0]) > 0
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert (check(process.port), check(deaf.getsockname()[1])) == (0, 1)


def test_every_variable_that_hosts_are_given_is_a_setting():
    files = [DEPLOY / "fragata.service", DEPLOY / "Dockerfile", *DEPLOY.glob("**/compose.yaml")]
    text = "".join(file.read_text(encoding="utf-8") for file in [*files, DEPLOY.parent / "docs/hosting.md"])
    named = {name.lower() for name in re.findall(r"FRAGATA_(\w+)", text)}
    assert named - set(Settings.__struct_fields__) == {"domain", "upstream"}  # Caddy's
