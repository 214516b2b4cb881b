#!/bin/bash
# The checklist as GitHub renders it, and the page as a browser does.
# shellcheck disable=SC2317 # Some functions are called only through await.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

sample=$top/tests/data/format-1.json
hostile_report >hostile.json

# markdown REPORT...
markdown() {
	echo "<body>$("$perfcheck" report "$@" --format checklist |
		cmark-gfm --unsafe -e tasklist -e table -e autolink -e strikethrough)</body>" >rendered.xml
}
xpath() { xmllint --xpath "$1" rendered.xml; }
shape() { xpath 'concat(count(//h1), " ", count(//h2), " ", count(//h3), " ", count(//a | //img | //script | //em))'; }

markdown "$sample"
plain=$(shape)
is "$(xpath '//h2/text()' | head -2 | xargs)" "What you can do here What is left to do" "abilities, then work"
like "$(xpath 'string(//li[input[@checked]])')" 'Sample call graphs' "what works is ticked"
like "$(xpath '//li[input[not(@checked)]]')" 'tracefs-unmounted' "what does not, names its cause"
is "$(xpath '//h3/text()' | grep -o '[0-9]* cell' | cut -d' ' -f1 | xargs)" "8 6 6 6 2 2 2 1" \
	"the greatest gain comes first"
is "$(xpath 'string(//pre)' | grep -v '^#' | xargs)" "kernel.perf_event_paranoid = -1 kernel.kptr_restrict = 0" \
	"one sysctl.d file"
markdown hostile.json
is "$(shape | cut -d' ' -f1,4)" "1 0" "a stranger's text makes no title, link, image or script"
is "${plain##* }" 0 "  nor does perfcheck's own"

jq -n '["no-kprobe-events", "no-uprobe-events"] as $ids | {format: 1, host: {},
	causes: ($ids | to_entries | map({(.value): {layer: "config", summary: "", fixes: [
		{kind: "kconfig", text: "", paste: "CONFIG_FTRACE=y\nCONFIG_\(.key)=y"},
		{kind: "cmdline", text: "", paste: "lockdown=none"},
		{kind: "command", text: "Install it.", paste: "sudo apt-get install it"},
		{kind: "sysctl", text: "", paste: "sudo sysctl -w kernel.perf_event_paranoid=\(1 - .key)"}]}}) | add),
	results: $ids | map({id: ., route: "kernel", abi: "native", privilege: "caller",
		verdict: "blocked", evidence: "", cause: .})}' >stacked.json
markdown stacked.json
is "$(for n in 1 2 3 4; do xpath "string(//pre[$n])"; done | grep -v '^#' | xargs)" \
	"lockdown=none CONFIG_FTRACE=y CONFIG_0=y CONFIG_1=y sudo apt-get install it kernel.perf_event_paranoid = 0" \
	"each kind of setting is gathered once"

chromedriver --port=0 >driver.log 2>&1 &
driver=$!
clean_up() {
	curl -s --noproxy '*' -X DELETE "${url-}" >/dev/null
	kill "$driver"
	wait
}
has_port() { url=http://127.0.0.1:$(grep -soP 'successfully on port \K[0-9]+' driver.log)/session; }
await has_port

# browser COMMAND JSON: one WebDriver request.
browser() { curl -sS --noproxy '*' -d "$2" "$url$1" | jq -r .value; }
visit() { browser /url "{\"url\": \"file://$work/$1\"}" >/dev/null; }
evaluate() { browser /execute/sync "$(jq -n --arg code "return $1" '{script: $code, args: []}')"; }
click() {
	browser "/element/$(browser /element "$(jq -n --arg path "$1" '{using: "xpath", value: $path}')" |
		jq -r '.[]')/click" '{}' >/dev/null
}
prefer() {
	browser /goog/cdp/execute '{"cmd": "Emulation.setEmulatedMedia",
		"params": {"features": [{"name": "prefers-color-scheme", "value": "'"$1"'"}]}}' >/dev/null
}
visible() { evaluate "[...document.querySelectorAll('$1')].filter(e => e.checkVisibility()).length"; }

flags=(--headless --disable-{gpu,quic,background-networking,component-update,sync,dev-shm-usage}
	--no-first-run "--host-resolver-rules=MAP * ~NOTFOUND" "--user-data-dir=$work/profile")
[[ $EUID != 0 ]] || flags+=(--no-sandbox)
url+=/$(browser "" "$(printf '%s\n' "${flags[@]}" |
	jq -Rn '{capabilities: {alwaysMatch: {"goog:chromeOptions": {args: [inputs]}}}}')" | jq -r .sessionId)

"$perfcheck" report "$sample" --format html -o page.html
visit page.html
is "$(visible details) $(visible 'details pre')" "14 1" "the page shows every cell, and the failure's evidence"
is "$(evaluate 'document.querySelectorAll("[src], [href], script").length')" 0 "  and loads nothing"
click '//label[starts-with(., "blocked")]'
is "$(visible details)" 8 "it filters by verdict"
click '//label[. = "kallsyms"]'
is "$(visible details)" 2 "  and by area too"
click '//summary[contains(., "kallsyms")]'
like "$(visible 'details pre') $(evaluate 'document.querySelector("#cells").innerText')" \
	'^1 .*Evidence:.*paranoid-forbids-kernel' "a cell opens for its evidence"

colours='(s => s.color + " on " + s.backgroundColor)(getComputedStyle(document.body))'
prefer light
is "$(evaluate "$colours")" "rgb(31, 35, 40) on rgb(255, 255, 255)" "light"
prefer dark
is "$(evaluate "$colours")" "rgb(230, 237, 243) on rgb(13, 17, 23)" "dark"

visit page.html
browser /print '{}' | base64 -d | pdftotext -layout - printed.txt
like "$(xargs -0 <printed.txt)" 'What you can do here.*What is left to do.*Every cell.*Evidence:.*uprobe.multi-address' \
	"all of it prints"

for reports in hostile.json "hostile.json $sample"; do
	# shellcheck disable=SC2086 # It is a list.
	"$perfcheck" report $reports --format html -o hostile.html
	visit hostile.html
	is "$(evaluate 'document.querySelectorAll("script, img, a").length + " " +
		document.body.innerText.includes("<script>alert(1)")')" "0 true" "a stranger's text stays text"
done

finish
