"""Lua functions that several scripts share."""

# A game with a webhook stays in the store this long after it has gone, so that its last events can be delivered.
LINGER_MS = 3 * 86_400_000
# The fates of a game that is stored. One that has expired is sealed by its last event.
LIVE, EXPIRED, SEALED = 0, 1, 2

FATE = f"""
local function fate(game)
  local webhook = redis.pcall('HGET', game, 'webhook')
  if webhook == 'sealed' then return {SEALED} end
  local left = webhook == 'on' and redis.call('PTTL', game) or -1
  return left >= 0 and left <= {LINGER_MS} and {EXPIRED} or {LIVE}
end"""

# The log of a game that expires outlives it by a moment, and any other log is a damaged game.
IS_THERE = """
local function is_there(game, log)
  if redis.call('EXISTS', game) == 1 then return true end
  local left = redis.call('PTTL', log)
  return left == -1 or left >= 1000
end"""

# As redis.call, but nil for a key of the wrong type.
IF_SOUND = """
local function if_sound(...)
  local reply = redis.pcall(...)
  if type(reply) ~= 'table' or not reply.err then return reply end
  if not reply.err:find('WRONGTYPE') then error(reply) end
end"""

# The writes that follow reach neither disk nor replicas. Some hosted servers lack this, and save them all the same.
UNSAVED = """
local function unsaved()
  return pcall(function() redis.set_repl(redis.REPL_NONE) end)
end"""

# 0, or past `most` the milliseconds until the window ends.
COUNT = """
local function count(key, most, window, amount)
  unsaved()
  local seen = redis.call('INCRBY', key, amount)
  if seen == tonumber(amount) then redis.call('PEXPIRE', key, window) end
  return seen > tonumber(most) and math.max(redis.call('PTTL', key), 1) or 0
end"""

NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)"""

# Makes these the game's entries in the apps' lists. They are separated by commas, and each is followed by the id.
LIST_UNDER = """
local function list_under(lists, by_game, expiry, id, entries, expires_at)
  local old = redis.call('HGET', by_game, id) or ''
  if old ~= entries then
    local stale = {}
    for entry in old:gmatch('[^,]+') do stale[entry] = true end
    for entry in entries:gmatch('[^,]+') do
      if stale[entry] then stale[entry] = nil else redis.call('ZADD', lists, 0, entry .. id) end
    end
    for entry in pairs(stale) do redis.call('ZREM', lists, entry .. id) end
    if entries == '' then redis.call('HDEL', by_game, id) else redis.call('HSET', by_game, id, entries) end
  end
  if entries ~= '' then redis.call('ZADD', expiry, expires_at, id)
  elseif old ~= '' then redis.call('ZREM', expiry, id) end
end"""

# A game that already has events to deliver keeps its place: whoever delivers those looks for more.
OWE = """
local function owe(owed, first, id, since, channel, news)
  if redis.call('ZADD', owed, 'NX', since, id) == 1 then
    redis.call('ZADD', first, since, id)
    redis.pcall('SPUBLISH', channel, news)
  end
end"""
