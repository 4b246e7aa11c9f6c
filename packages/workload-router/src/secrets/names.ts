/** Whether a variable's name suggests that its value is a secret. Stored consent hashes depend on this result. */
export function namesCredential(name: string): boolean {
  return /TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|KEYS?($|_)|(^|_)(AUTH|AUTHORIZATION|BEARER|JWT|PASS|PWD|PAT|DSN|WEBHOOK)($|_)|(DATABASE|DB|REDIS|MONGO(DB)?|POSTGRES)_UR[IL]|CONNECTION_STRING/i.test(
    name,
  );
}

/** Whether `value` is a secret because of `name`, which may be a variable, a header, a flag or a key. */
export function isSecretByName(name: string, value: string): boolean {
  const variable = name.replaceAll('-', '_');
  return namesCredential(variable) && !/_(FILE|PATH|DIR|MODE|TYPE|METHOD|ENV|VAR)$/i.test(variable) && isLiteral(value);
}

/** A reference, a placeholder, a boolean and a small number are not secrets. */
export function isLiteral(value: string): boolean {
  return !/\$\{(env:)?\w+(:-)?\}|^\$[A-Z_][A-Z\d_]*$|^(<.*>|true|false|none|\d{0,6})$/.test(value.trim());
}
