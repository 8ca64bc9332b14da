// Calls to the console. Addresses are relative, so the page's <base> gives them the token.

export async function request(path, options = {}) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The console does not answer.");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Error(body.error ?? `The console answered ${response.status}.`);
}

export async function get(path, query = {}, options = {}) {
  return (await request(`${path}?${new URLSearchParams(query)}`, options)).json();
}

export async function post(path, body = {}, options = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await request(path, { method: "POST", headers, body: JSON.stringify(body), ...options });
  return response.json();
}
