"""Debian's WordPress, with its own MariaDB, in a temporary folder on loopback."""

import getpass
import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.desk import wait_for

PACKAGE = Path("/usr/share/wordpress")
MARIADB = shutil.which("mariadbd", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
INSTALLED = PACKAGE.is_dir() and bool(MARIADB and shutil.which("php"))

CONFIG = """<?php
define('DB_NAME', 'wordpress');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . dirname(__DIR__) . '/mariadb.sock');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '%s');
define('WP_SITEURL', WP_HOME);
define('WP_ENVIRONMENT_TYPE', 'local');  // allows application passwords without HTTPS
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';
defined('ABSPATH') || define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
"""

PLUGIN = """<?php
add_filter('pre_http_request', fn() => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_true');
"""

INSTALL = """<?php
$database = new mysqli('localhost', 'root', '', '', 0, __DIR__ . '/mariadb.sock');
$database->query('CREATE DATABASE wordpress');
define('WP_INSTALLING', true);
require __DIR__ . '/site/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Harbor News', 'owner', 'owner@example.com', false, '', wp_generate_password());
update_option('permalink_structure', '');
update_option('timezone_string', 'America/Los_Angeles');
$passwords = [];
foreach (json_decode($argv[1]) as $name => $role) {
    $user = wp_insert_user(['user_login' => $name, 'user_pass' => wp_generate_password(), 'role' => $role]);
    $made = WP_Application_Passwords::create_new_application_password($user, ['name' => 'tests']);
    $passwords[$name] = WP_Application_Passwords::chunk_password($made[0]);
}
(new WP_User(username_exists('filtered')))->add_cap('unfiltered_html', false);
echo json_encode($passwords);
"""


@contextmanager
def running_wordpress(roles):
    """Gives its address and each user's application password."""
    with ExitStack() as stack:
        # Not pytest's folder: a socket's path is limited to about 100 characters.
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wordpress-")))
        site, log = folder / "site", folder / "servers.log"
        output = stack.enter_context(log.open("ab"))

        def start(announcement, *command):
            process = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output))
            stack.callback(process.kill)

            def announced():
                assert process.poll() is None, log.read_text()
                return re.search(announcement, log.read_text())

            return wait_for(announced, what=command[0])

        database = ["--no-defaults", f"--datadir={folder}/db", f"--user={getpass.getuser()}"]
        subprocess.run(
            ["mariadb-install-db", *database, "--auth-root-authentication-method=normal", "--skip-test-db"],
            check=True,
            capture_output=True,
        )
        private = ["--skip-networking", f"--socket={folder}/mariadb.sock", f"--pid-file={folder}/pid"]
        start("ready for connections", MARIADB, *database, *private, "--innodb-flush-log-at-trx-commit=0")

        # Debian's links to shared libraries are relative, so their targets are copied.
        unwanted = shutil.ignore_patterns("wp-config.php", "wp-content", ".htaccess", "js")
        shutil.copytree(PACKAGE, site, ignore=unwanted)
        (site / "wp-content/mu-plugins").mkdir(parents=True)
        (site / "wp-content/mu-plugins/offline.php").write_text(PLUGIN)
        url = start(r"\((http://127\.0\.0\.1:\d+)\) started", "php", "-S", "127.0.0.1:0", "-t", site)[1]
        (site / "wp-config.php").write_text(CONFIG % url)
        (folder / "install.php").write_text(INSTALL)
        installed = subprocess.run(
            ["php", folder / "install.php", json.dumps(roles)], capture_output=True, text=True
        )
        assert installed.stdout.startswith("{"), installed.stdout + installed.stderr
        yield url, json.loads(installed.stdout)
