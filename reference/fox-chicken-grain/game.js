// The fox, chicken and grain puzzle. A position is 0 on this side of the river, 1 on the other.

const readline = require("node:readline/promises");

// Shows what is on each side of the river.
function output() {
  const positions = { Farmer: farmer, Fox: fox, Chicken: chicken, Grain: grain };
  console.log("-----------------------");
  console.log("This side of the river:");
  for (const [name, side] of Object.entries(positions)) {
    if (side === 0) {
      console.log(name);
    }
  }
  console.log();
  console.log("The other side of the river:");
  for (const [name, side] of Object.entries(positions)) {
    if (side === 1) {
      console.log(name);
    }
  }
  console.log("-----------------------");
}

// Says if something was eaten while the farmer was away, and returns true if so.
function wrongMove() {
  if (farmer !== chicken && fox === chicken) {
    console.log("The fox ate the chicken.");
    return true;
  }
  if (farmer !== chicken && grain === chicken) {
    console.log("The chicken ate the grain.");
    return true;
  }
  return false;
}

// Says if all three are across, and returns true if so.
function puzzleSolved() {
  if (fox === 1 && chicken === 1 && grain === 1) {
    console.log("You solved the puzzle.");
    return true;
  }
  return false;
}

// Everything starts on this side.
console.log("A fox, chicken and a bag of grain wait by the side of a river.");
let fox = 0;
let chicken = 0;
let grain = 0;
let farmer = 0;

async function main() {
  const player = readline.createInterface({ input: process.stdin, output: process.stdout });

  // Take turns until the puzzle is lost or solved.
  let finished = false;
  while (!finished) {
    console.log("Which item will you take in your rowboat to the other side?");
    console.log("fox, chicken, grain or farmer?");
    const choice = await player.question("Choose: ");

    // An item can cross only from the farmer's side.
    const opposite = 1 - farmer;
    if (choice === "farmer") {
      farmer = opposite;
    } else if (choice === "fox" && fox === farmer) {
      fox = opposite;
      farmer = opposite;
    } else if (choice === "chicken" && chicken === farmer) {
      chicken = opposite;
      farmer = opposite;
    } else if (choice === "grain" && grain === farmer) {
      grain = opposite;
      farmer = opposite;
    }

    // Show the outcome, and see whether it ends the puzzle.
    output();
    finished = wrongMove() || puzzleSolved();
  }
  player.close();
}

main();
