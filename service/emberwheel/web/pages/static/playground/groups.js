// The fields that tests and spells share.

import { flag, group, list, number, rating, text } from "./fields.js";
import { title } from "./words.js";

export const SEVERITIES = ["superficial", "light", "midi", "severe", "traumatic", "mortal"];

export const advantage = () => [
  number("/advantage", "Advantage", "half"),
  number("/disadvantage", "Disadvantage", "half"),
];

const named = (at) => [
  text(`${at}/name`, "Name", "half"),
  rating(`${at}/ability`, "Rating", "half"),
];

export const aid = () =>
  group("FoRKs and help", [
    list("/forks", "FoRK", (at) => [named(at), flag(`${at}/astrology`, "Astrology")]),
    list("/helpers", "helper", named),
  ]);

export const modifiers = () =>
  list("/modifiers", "modifier", (at) => [
    text(`${at}/label`, "Reason", "third"),
    number(`${at}/dice`, "± Dice"),
    number(`${at}/obstacle`, "± Ob"),
  ]);

export const wounds = () =>
  group(
    "Wounds and tax",
    [
      SEVERITIES.map((severity) => number(`/wounds/${severity}`, title(severity))),
      number("/wounds/recovered", "Dice won back", "half"),
      number("/tax", "Dice taxed", "half"),
      flag("/wounds/shrugged", "Shrugged off"),
    ],
    "/wounds",
  );

export const arthaBefore = (at = "") => [
  number(`${at}/boon`, "Boon dice", "half"),
  flag(`${at}/divine_inspiration`, "Divine Inspiration", "whole"),
];

export const record = () =>
  group("Label and seed", [text("/label", "Label"), text("/seed", "Seed, for repeatable dice")]);

/** A request without the fields that only a roll takes. */
export const unrolled = ({ label, seed, ...rest }) => rest;
