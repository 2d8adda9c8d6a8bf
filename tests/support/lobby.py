"""Programs in the lobby."""


def seek(client, **terms):
    return client.post("/api/seeks", **terms).raise_for_status().json()


def poll(client, seek):
    return client.get(f"/api/seeks/{seek['id']}").raise_for_status().json()


def cancel(client, seek):
    return client.site.http.delete(f"/api/seeks/{seek['id']}", headers=client.headers)


def listed(client, clock):
    return [one for one in client.get("/api/seeks").json()["seeks"] if one["clock"] == clock]


def age(site, seek, seconds, column="heard_at"):
    change = f"UPDATE lobby_seek SET {column} = {column} - ? WHERE key = ?"
    site.sql(change, seconds * 1000, seek["id"])
