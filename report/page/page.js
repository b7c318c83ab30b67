function follow(levels, clicked) {
  for (const column of levels.querySelectorAll(".code")) {
    let first = null;
    for (const line of column.children) {
      if (line.classList.toggle("picked", line.dataset.line === clicked.dataset.line)) first ??= line;
    }
    if (first && column !== clicked.parentElement) column.scrollTop = first.offsetTop - column.clientHeight / 3;
  }
}

for (const levels of document.querySelectorAll(".levels")) {
  levels.addEventListener("click", (event) => {
    const line = event.target.closest("[data-line]");
    if (line) follow(levels, line);
    event.target.closest("button")?.parentElement.classList.toggle("wide");
  });
}
