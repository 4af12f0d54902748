#!/bin/sh
# A scripted agent. It keeps each prompt as promptN in its folder, and does what the file "action" there names.
echo >>runs
run=$(($(wc -l <runs)))
cat >"prompt$run"
file=$LAVISH_AXI_TASK_FILE
await() { until [ -e "$1" ]; do sleep 0.02; done; }
edit() { echo "<p>Edited in run $run</p>" >>"$file"; }

case $(cat action) in
reply)
  edit
  lavish reply "$file" --agent-reply 'I edited it' && echo 'not the reply'
  ;;
refuse) echo "I may not edit it" ;;
print)
  edit
  echo thinking >&2
  printf '\033[1mAll\033[0m **done**\n'
  ;;
poll) lavish poll "$file" --agent-reply 'Through a poll' >polled ;;
hold)
  echo holding >&2
  await "go$run"
  edit
  echo "run $run"
  ;;
ask | question | two)
  [ "$run" -gt 1 ] && edit && echo 'Thanks' && exit
  [ "$(cat action)" = ask ] || lavish reply "$file" --question '1=How short?' >asked
  [ "$(cat action)" = question ] || lavish ask "$file" 'Which region?' --option EU --option US >asked
  ;;
reply-and-crash)
  lavish reply "$file" --agent-reply 'On it'
  exit 1
  ;;
reply-and-ask)
  lavish reply "$file" --agent-reply 'Starting now' >replied
  lavish ask "$file" 'Which region?' >asked
  ;;
reply-and-hold)
  lavish reply "$file" --agent-reply 'Starting now' >replied
  echo holding >&2
  await "go$run"
  ;;
chatter)
  edit
  lavish "$file"
  lavish stop >&2
  echo "It is at $(cat link)"
  ;;
silent) ;;
crash)
  echo 'out of credit' >&2
  exit 3
  ;;
hold-and-crash)
  echo holding >&2
  await "go$run"
  kill -KILL $$
  ;;
fork | fork-and-leave)
  trap '' TERM
  sleep 300 &
  echo $! >>pids
  # A daemon: it has a session of its own, and its parent is gone.
  command -v setsid >/dev/null && (setsid sh -c 'echo $$ >>pids; : >forked; exec sleep 300' &) && await forked
  echo $$ >>pids
  echo holding
  [ "$(cat action)" = fork-and-leave ] || wait
  ;;
flood)
  edit
  yes 'noise noise noise' | head -c 30000000
  printf '\nthe end\n'
  ;;
environment) env ;;
esac
