-- For wrk: sends one request again and again, and checks every answer.
-- Arguments: a text that each answer must hold, how many times, and a file with the body to POST.

local threads = {}
local marker, times
wrong, first_wrong = 0, ""

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  marker, times = args[1], tonumber(args[2])
  if args[3] then
    wrk.method, wrk.body = "POST", io.open(args[3]):read("*a")
    wrk.headers["Content-Type"] = "application/json"
  end
end

local function holds_marker(body)
  local at = 0
  for _ = 1, times do
    at = body:find(marker, at + 1, true)
    if not at then return false end
  end
  return true
end

function response(status, _, body)
  if status ~= 200 or body:find('"errors":', 1, true) or not holds_marker(body) then
    wrong = wrong + 1
    if wrong == 1 then first_wrong = status .. " " .. body:sub(1, 300) end
  end
end

function done(summary, latency)
  local lost, thread = summary.errors, threads[1]
  print("RESULT", summary.requests, summary.duration, latency:percentile(50),
    latency:percentile(99), lost.connect + lost.read + lost.write + lost.timeout,
    thread:get("wrong"), thread:get("first_wrong"))
end
