const SECRET_NAME =
  /^(?:\.env.*|.*\.env|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|\.ssh|\.aws|\.azure|\.gnupg|\.kube|\.?credentials.*|\.?secrets.*|client[-_]secret.*|.*service[-_]?account.*\.(?:json|ya?ml)|.*-adminsdk-.*\.json|id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$).*|.*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfvars))$/i;

/** Told from the name alone, of the file or of a folder above it, so that it is never opened. */
export const isSecretPath = (path: string): boolean =>
  path.split(/[\\/]/).some((name) => SECRET_NAME.test(name));

const SECRET_PARAMETER =
  /token|secret|passw(?:or)?d|signature|credential|api[-_]?key|access[-_]?key|^(?:key|sig|auth|pwd|code)$/i;

export const hasCredentials = ({ username, password, searchParams, hash }: URL): boolean =>
  username !== "" ||
  password !== "" ||
  [...searchParams.keys(), ...(hash.includes("=") ? new URLSearchParams(hash.slice(1)).keys() : [])].some(
    (name) => SECRET_PARAMETER.test(name),
  );
