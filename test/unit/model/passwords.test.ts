import { expect, it } from 'vitest';
import { ApiError } from '@/lib/cluster/api-error';
import { SHIPPED } from '@/lib/ecosystems';
import { maskPasswords } from '@/lib/model/passwords';

/** Each has its password between ‹ and ›. */
it.each([
  'dial postgres://app:‹hunter2›@db:5432/shop?sslmode=require: timeout',
  'url:postgres://app:‹hunter2›@db:5432/shop',
  'redis://:‹hunter2›@one:6379,redis://:‹hunter3›@two:6379',
  'mongodb+srv://app:‹p@ss/w#rd:1›@cluster.example.org/shop',
  'postgresql://admin@server:‹hunter2›@server.example.org/shop',
  'pull oci://bot:‹hunter2›@registry.example.org/chart@sha256:0a1b failed',
  'parse "postgres://app:‹two words›@db/shop": net/url: invalid userinfo',
  'parse "amqp://app:‹hun/ter›@mq": invalid port ":‹hun›" after host',
  'clone https://‹abcdefghij0123456789_abc›@git.example.org/shop.git',
  'clone https://‹abcdefghij0123456789_abc›:‹x-oauth-basic›@git.example.org/shop.git',
  'failed to connect to `host=db user=app password=‹hun;ter&2› dbname=shop`: refused',
  "host=db password = '‹two \\' words›' sslpassword=‹hunter2›",
  'jdbc:postgresql://db/shop?user=app&password=‹hunter2›&ssl=true',
  'jdbc:sqlserver://db:1433;user=app@shop;password={‹a;b}}c›};encrypt=true',
  'jdbc:oracle:thin:app/‹hunter2›@db:1521:shop',
  'Server=db;User Id=app;Password=‹two words›;Encrypt=True',
  'Server=db;Password=‹a=b c›;Encrypt=True',
  'cannot open "Server=db;Password=‹two words›": login failed',
  'sqlserver://sa:‹hun"ter›@db, redis://‹hunter2›@cache or root:‹hunter2›@db:3306/shop',
  'Server=db;Password="‹a;b›";',
  'cannot open "DSN=shop;UID=app;PWD=‹hunter2›" today',
  'said "host=db password=\\"‹a b›\\" port=5432"',
  'AccountName=shop;AccountKey=‹YWJj+/==›;EndpointSuffix=core.windows.net',
  'GET https://blob.example.org/a?sv=2022&sig=‹YWJj%3D›&sp=r failed',
  'open app:‹p@ss:(w)›@tcp(db:3306)/shop?tls=true: refused',
  'dsn="app:‹hunter2›@unix(/run/mysql.sock)/shop" or app:‹hunter2›@/shop',
  'env PGPASSWORD=‹hunter2› psql failed',
  'body {"user":"app","password":"‹hun\\"ter›"}',
  'body "{\\"password\\":\\"‹hunter2›\\",\\"port\\":1}"',
  'password: ‹hunter2›',
  'login as app with password: ‹swordfish› was refused',
  'values:\n  rootPassword: ‹p@ss,w:rd›\n  client_secret: "‹two words›"\n  port: 5432',
  'said "user: app\\npassword: ‹hunter2›\\nport: 5432"',
  "{'user': 'app', 'password': '‹two words›'}",
  'config map[password:‹hunter2› user:app] and {User:app Password:‹hunter2›}',
  'db.Config{Password:"‹hunter2›", Port:5432} or "Password:\\"‹a b›\\", User:\\"app\\""',
  '(user: app, apiToken: ‹abc123›, port: 5432)',
  'spec.forProvider.masterPassword: Invalid value: "‹hunter2›": too short',
  'helm registry login --username bot --password ‹hunter2› failed',
  "CREATE ROLE app WITH PASSWORD '‹hun''ter›' LOGIN",
  "CREATE USER 'app'@'%' IDENTIFIED BY '‹hunter2›'",
  'sent Authorization: Bearer ‹eyJh.eyJz.c2ln› and map[Authorization:[Basic ‹YTpi›]]',
  'body {"token":"‹hunter2›","secret":"‹hunter3›"} or "{\\"id_token\\":\\"‹hunter2›\\"}"',
  'login with token=‹hunter2› and DB_PASS=‹hunter2› and WEBHOOK_SECRET=‹hunter2› failed',
  'sent X-Vault-Token: ‹s.Hunter22› and Bearer ‹Hunter22›',
  'sent Cookie: ‹session=hunter2; lang=en›',
  'curl -u admin:‹hunter2› "https://example.org/?key=‹hunter2›&page=1"',
  'parse -----BEGIN RSA PRIVATE KEY-----‹\nMIIE\n›-----END RSA PRIVATE KEY-----: bad',
  'cannot apply {"kind":"Secret","stringData":{‹"dsn":"hunter2"›},"metadata":{"name":"db"}}',
  'refused &Secret{Data:map[string][]byte{‹dsn: [104 117],›},Type:Opaque}',
])('masks the password, and nothing else, in: %s', (marked) => {
  const masked = marked.replace(/‹.*?›/gs, 'xxxxx');
  expect(maskPasswords(marked.replace(/[‹›]/g, ''))).toBe(masked);
  expect(maskPasswords(masked)).toBe(masked);
});

it.each([
  'pull https://registry.example.org:5000/shop/app@v1 failed',
  'pull docker://nginx:1.27@sha256:0a1b failed',
  'clone ssh://git@git.example.org:22/shop.git as bot@example.org',
  'Get "https://[::1]:6443/apis/a@b": EOF',
  '{"url":"https://db:443","user":"app@example.org"}',
  'pq: password authentication failed for user "app"',
  'cannot get secret=shop/db, passwordSecretRef=db, key=password',
  'arn:aws:sts::123456789012:assumed-role/admin/bob@example.org is not authorized',
  'cannot get password: secrets "db" not found',
  'cannot read the master password: cannot get secret: Secret "db" not found',
  'spec.forProvider.password: Required value',
  'InvalidPassword: The password is too short',
  '{"message":"bad password:","code":"401"}',
  'may not read arn:aws:secretsmanager:eu-west-1:123456789012:secret:db-password:AWSCURRENT',
  'the --password flag is required',
  'failed to get token: Unauthorized',
  'AccessToken "ci2024x" not found',
])('leaves alone: %s', (message) => {
  expect(maskPasswords(message)).toBe(message);
});

it('keeps a password out of conditions, Events and refusals, even where the message is cut', () => {
  const message = 'dial postgres://app:hunter2@db failed';
  const long = `${'.'.repeat(3973)}${message}`;
  const metadata = { name: 'db' };
  const conditions = [message, long].map((text) => ({ type: 'Synced', reason: text, message: text }));
  const entered = JSON.stringify([
    SHIPPED.toResource({ apiVersion: 'example.org/v1', kind: 'Database', metadata, status: { conditions } }),
    SHIPPED.toResource({ apiVersion: 'v1', kind: 'Event', metadata, message }),
    new ApiError(500, 'InternalError', message).message,
  ]);
  expect(entered).not.toContain('hunter');
  expect(entered.match(/app:xxxxx/g)).toHaveLength(6);
});
