#!/usr/bin/env bash
# Runs the files in deploy/ with only their paths and ports changed: the unit's command, nginx in front
# of it, and an update of the map. systemd itself only verifies the unit.
# usage: deploy.sh BINARY
set -euo pipefail
route=$(realpath "$1")
cd "$(dirname "$0")/.."
project=$PWD
scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"

expect() {
  [[ $2 == "$3" ]] || { echo "$1: expected $2, got $3"; cat server.log; exit 1; }
}

# Runs a command until it succeeds.
await() {
  for _ in {1..600}; do "$@" && return; sleep 0.1; done
  echo "never happened: $*"; cat server.log; exit 1
}

street() {
  printf '<way id="1" version="%s"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/><tag k="name" v="%s"/></way>' "$@"
}
nodes='<node id="1" version="1" lat="48" lon="11"/><node id="2" version="1" lat="48" lon="11.01"/>'
echo "<osm version=\"0.6\">$nodes$(street 1 Old)</osm>" | osmium cat -F osm -o map.osm.pbf
"$route" build map.osm.pbf -o map.route 2>/dev/null
echo way_id,speed_kmh >live.csv

sed "s|/usr/local/bin/route|$route|; s|/srv/route|$scratch|g; s|:5000|:0|" "$project/deploy/route.service" >route.service
expect "the unit's faults" "" "$(systemd-analyze verify ./route.service 2>&1)"
read -ra command < <(sed -n 's/^ExecStart=//p' route.service)
"${command[@]}" 2>server.log &
server=$!
started+=("$server")
await grep -q 'listening on' server.log
upstream=$(grep -o '127.0.0.1:[0-9]*$' server.log)

port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
key=$(openssl rand -hex 16)
echo "$key app;" >route-keys
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=route \
  -addext subjectAltName=IP:127.0.0.1 -keyout route.key -out route.crt 2>/dev/null
{
  echo "daemon off; master_process off; pid $scratch/nginx.pid; events {} http {"
  printf "%s_temp_path $scratch/temp;\n" client_body proxy fastcgi uwsgi scgi
  sed "s|/etc/nginx|$scratch|; s|127.0.0.1:5000|$upstream|; s|listen 443|listen 127.0.0.1:$port|" "$project/deploy/nginx.conf"
  echo "}"
} >nginx.conf
PATH=$PATH:/usr/sbin nginx -e stderr -c "$scratch/nginx.conf" 2>nginx.log &
started+=($!)

site=https://127.0.0.1:$port
ask() { curl -gs --noproxy '*' --cacert route.crt "$@"; }
status() { ask -o /dev/null -w '%{http_code}' "$@"; }
trip="route/v1/car/11.001,48;11.009,48"
says() { [[ $(ask "$site/$key/$trip") == *"$1"* ]]; }

await says '"name":"Old"'
expect "no key" 401 "$(status "$site/$trip")"
expect "a wrong key" 401 "$(status "$site/0$key/$trip")"
expect "metrics from outside" 403 "$(status "$site/$key/metrics")"
expect "metrics from inside" 200 "$(status "http://$upstream/metrics")"
expect "a polyline" 200 "$(status "$site/$key/route/v1/car/polyline(__~cH_mcbA%3FoK)")"
expect "a long URL" 200 "$(status "$site/$key/$trip?$(printf 'close=9&%.0s' {1..5000})")"
places='[{"lat": 48, "lon": 11.001}, {"lat": 48, "lon": 11.009}]'
expect "Valhalla's API" 200 "$(status "$site/$key/route" -d "{\"costing\": \"auto\", \"locations\": $places}")"

update() { PATH=$(dirname "$route"):$PATH "$project/deploy/update-map" "$scratch" --profile car 2>update.log; }
mkdir changes
echo "<osmChange" | gzip >changes/1.osc.gz
expect "a bad change file" failed "$(update || echo failed)"
echo "<osmChange version=\"0.6\"><modify>$(street 2 New)</modify></osmChange>" | gzip >changes/1.osc.gz
update
await says '"name":"New"'

printf 'way_id,speed_kmh\n1,0\n' >live.new && mv live.new live.csv
await says NoSegment
read -ra reload < <(sed -n "s/^ExecReload=//; T; s/\$MAINPID/$server/p" route.service)
"${reload[@]}"
has_reloaded() { (($(grep -c 'now serving the new' server.log) == 2)); }
await has_reloaded
expect "keys or coordinates in the logs" "" "$(grep -h -e "$key" -e '11\.001,48' server.log nginx.log)"
echo "The unit, nginx and the update of a map work."
