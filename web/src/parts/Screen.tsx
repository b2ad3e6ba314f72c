import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { storageProblem } from "../store/games";
import { Problem } from "./Problem";
import { Working } from "./Working";

interface Props {
  title: string;
  /** Beside the title. */
  tools?: ComponentChildren;
  /** What the thumb needs: at the bottom of a phone, and at the side of a laptop. */
  dock?: ComponentChildren;
  /** What comes and goes. It stays on the screen beside the dock, where it moves no button. */
  notices?: ComponentChildren;
  /** As the dock, but under the content on a screen of any width. */
  foot?: ComponentChildren;
  children: ComponentChildren;
}

export function Screen({ title, tools, dock, notices, foot, children }: Props): VNode {
  useEffect(() => {
    document.title = `${title} · Zombie Dice Coach`;
  }, [title]);
  return (
    <main class={dock ? "screen docked" : "screen"}>
      <header>
        <h1>{title}</h1>
        {tools}
      </header>
      <div class="content stack">
        {children}
        <p class="fine unofficial">
          An unofficial coach. Zombie Dice belongs to Steve Jackson Games, who neither made nor endorse this
          page. Nothing that you enter leaves your device.
        </p>
      </div>
      <div class="thumb">
        <div class="notices">
          <Problem text={storageProblem.value} />
          <Working />
          {notices}
        </div>
        {foot && <div class="foot stack">{foot}</div>}
        {dock && (
          <section class="dock" aria-label="Controls">
            {dock}
          </section>
        )}
      </div>
    </main>
  );
}

interface DeadEndProps {
  title: string;
  problem: string;
  way: [link: string, words: string];
}

export function DeadEnd({ title, problem, way: [link, words] }: DeadEndProps): VNode {
  return (
    <Screen title={title}>
      <Problem text={problem} />
      <a class="button primary" href={link}>
        {words}
      </a>
    </Screen>
  );
}
