### Italiano. `en.ftl` explains each message.

on = { $way ->
    [crossing] sull’attraversamento
    [pavement] sul marciapiede
    [path] sul sentiero
    [cycleway] sulla pista ciclabile
    [steps] sulle scale
    [escalator] sulla scala mobile
    [platform] sulla banchina
    [mountain] sul sentiero di montagna
    [track] sulla strada campestre
    [service] sulla strada di servizio
   *[named] su { $road }
}
onto = { $way ->
    [named] in { $road }
   *[other] { on }
}
stay-on = per rimanere { on }
towards = in direzione di { $places }
ring = { $ring ->
    [unnamed] rotonda
   *[named] rotonda ({ $name })
}
ring-word = rotonda

side = { $side ->
    [left] a sinistra
    [right] a destra
   *[straight] dritto
}
on-side = { $side ->
    [left] sulla sinistra
    [right] sulla destra
   *[straight] di fronte
}
nth = { $exit ->
    [8] l’8ª
    [11] l’11ª
   *[other] la { $exit }ª
}
depart = procedi verso { $compass ->
   *[n] nord
    [ne] nord-est
    [e] est
    [se] sud-est
    [s] sud
    [sw] sud-ovest
    [w] ovest
    [nw] nord-ovest
}{ $on }
arrive = arrivo{ $on }
arrive-via = arrivo alla tappa { $via }{ $on }
continue-on = continua{ $on }
continue-onto = continua{ $onto }
go-straight = prosegui dritto{ $onto }
bear = svolta leggermente { side }{ $onto }
turn = svolta { side }{ $onto }
turn-sharp = svolta tutto { side }{ $onto }
turn-at-end = in fondo alla strada, svolta { side }{ $onto }
u-turn = fai inversione a U{ $on }
sidestep = { $side ->
    [left] vai a sinistra, poi a destra{ $onto }
   *[right] vai a destra, poi a sinistra{ $onto }
}
fork = { $side ->
    [left] tieni la sinistra
    [right] tieni la destra
   *[straight] tieniti al centro
}{ $onto }
merge = immettiti { side }{ $onto }
on-ramp = prendi la rampa { on-side }{ $onto }
off-ramp = prendi l’uscita { on-side }{ $onto }
off-ramp-known = prendi l’uscita { $junction } { on-side }{ $onto }
ring-through = alla { ring }, prendi { nth } uscita{ $onto }
ring-through-on-foot = alla { ring }, vai { side } e prendi { nth } uscita{ $onto }
ring-enter = entra nella { ring }
ring-enter-on-foot = alla { ring }, vai { side }
ring-leave = lascia la { ring } prendendo { nth } uscita{ $onto }
take-stairs = { $slope ->
    [up] sali per
    [down] scendi per
   *[unknown] prendi
} { $stairs ->
    [escalator] la scala mobile
   *[steps] le scale
}
take-stairs-then = { take-stairs }, poi continua{ $on }
take-ferry = prendi il traghetto{ $line }
take-train = prendi il treno navetta{ $line }

leave-ferry = scendi dal traghetto, poi { $action }
leave-train = scendi dal treno, poi { $action }
push = { $action }, con la bici a mano
push-briefly = { $action }, con la bici a mano per i primi metri
ride = { $action } e risali in sella
wait = { $action }, dopo un’attesa di circa { $wait }
bridge = { $action } e attraversa { $bridge }
bridge-unnamed = { $action } e attraversa il ponte
stairs = { $action } e { take-stairs }
along = { $action }, lungo { $ground ->
    [mountain] un sentiero di montagna
    [track] una strada campestre
   *[path] un sentiero
}
lift = prendi l’ascensore, poi { $action }
lift-to = prendi l’ascensore fino al piano { $level }, poi { $action }
at-junction = all’incrocio { $junction }, { $action }
signed-name = { $action }, seguendo l’itinerario { $route }
signed-number = { $action }, seguendo l’itinerario { $route }
lanes = { $action }, usando { $count ->
    [one] la corsia
   *[other] le { $count } corsie
} { $lanes ->
    [left] di sinistra
    [right] di destra
   *[middle] al centro
}
goal-side = { $action }; la destinazione è { on-side }
via-side = { $action }; si trova { on-side }

sheet-arrive = Arrivo
sheet-depart = Partenza
sheet-stop = Tappa
sheet-window = Fascia oraria
sheet-handling = Scarico, carico
sheet-load = A bordo
sheet-travel = Tragitto
sheet-left-out = Non assegnati
sheet-driving = Guida
sheet-waiting = Attesa
sheet-resting = Pausa
sheet-start = Inizio
sheet-end = Fine
sheet-break = Pausa, { $length }
sheet-wait = attesa di { $length }
sheet-stops = tappe: { $served }
sheet-idle = Non usati: { $vehicles }
sheet-totals = Tappe: { $served }. Non assegnate: { $left }. Veicoli: { $vehicles }. { $distance }, { $duration } di guida

decimal-mark = ,
metres = { $figure } m
kilometres = { $figure } km
feet = { $figure } ft
miles = { $figure } mi
seconds = { $seconds } s
minutes = { $minutes } min
hours = { $hours } h { $minutes } min

by = { $profile ->
    [car] in auto
    [bike] in bici
    [foot] a piedi
    [truck] in camion
    [wheelchair] in sedia a rotelle
    [racing] in bici da corsa
    [gravel] in bici gravel
    [mtb] in mountain bike
    [hike] di escursione
   *[other] con il profilo { $profile }
}
headline = { $distance }, { $duration } { by }
role = { $role ->
    [start] inizio
    [via] tappa
    [goal] arrivo
    [time] ora
    [climb] quota
    [ferry] traghetto
    [toll] pedaggio
    [surface] fondo
    [kinds] tipi
    [signed] segnato
   *[roads] strade
}
stop = { $place } su { $road }, a { $away } dal luogo indicato
stop-unnamed = { $place } su una strada senza nome, a { $away } dal luogo indicato
travel = Percorri { $distance } ({ $duration })
climb = { $up } di salita, { $down } di discesa
times = partenza { $depart }, arrivo { $arrive }
traffic-free = a strade libere
traffic-typical = con il traffico abituale
traffic-learnt = alle velocità di { $file }
alternative = Alternativa { $number }
alternative-by = Alternativa { $number }, passando per { $road }
credit = Dati della mappa

spoken = { $unit ->
    [kilometres] { $count ->
        [1] un chilometro
       *[other] { $figure } chilometri
    }
    [miles] { $count ->
        [1] un miglio
       *[other] { $figure } miglia
    }
    [feet] { $figure } piedi
   *[metres] { $figure } metri
}
voice-in = tra { spoken }, { $action }
voice-then = poi { $action }
voice-continue = continua per { spoken }
will-arrive = arriverai a destinazione
will-arrive-via = arriverai alla tappa { $via }
arrived = hai raggiunto la destinazione
arrived-via = hai raggiunto la tappa { $via }
exit-word = Uscita
