/** Milliseconds for each request that every contender answers, by contender. They take turns, so drift hits all alike. */
export async function timeSideBySide(requests, contenders, { warmUps = 2, turns = 10 } = {}) {
  const times = contenders.map(() => []);
  const perTurn = Math.ceil(requests.length / turns);
  for (let pass = 0; pass <= warmUps; pass++) {
    for (let first = 0; first < requests.length; first += perTurn) {
      for (const [contender, ask] of contenders.entries()) {
        for (let index = first; index < Math.min(requests.length, first + perTurn); index++) {
          const startMs = performance.now();
          const isAnswered = await ask(requests[index]).then(
            () => true,
            () => false,
          );
          times[contender][index] = isAnswered ? performance.now() - startMs : undefined;
        }
      }
    }
  }
  const answered = [...requests.keys()].filter((index) => times.every((column) => column[index] !== undefined));
  if (answered.length < 0.8 * requests.length)
    throw new Error(`Only ${answered.length} of ${requests.length} were answered.`);
  return times.map((column) => answered.map((index) => column[index]));
}
