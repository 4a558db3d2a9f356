### Français. `en.ftl` explains each message.

way = { $way ->
    [crossing] le passage piéton
    [pavement] le trottoir
    [path] le sentier
    [cycleway] la piste cyclable
    [steps] l’escalier
    [escalator] l’escalier mécanique
    [platform] le quai
    [mountain] le sentier de montagne
    [track] le chemin
    [service] la voie de desserte
   *[named] { $road }
}
on = { $way ->
    [steps] dans { way }
   *[other] sur { way }
}
onto = { on }
stay-on = pour rester { on }
towards = en direction de { $places }
ring = { $ring ->
    [unnamed] rond-point
   *[named] rond-point ({ $name })
}
ring-word = rond-point

side = { $side ->
    [left] à gauche
    [right] à droite
   *[straight] tout droit
}
on-side = { $side ->
    [left] sur la gauche
    [right] sur la droite
   *[straight] en face
}
nth = { $exit ->
    [1] 1re
   *[other] { $exit }e
}
depart = dirigez-vous vers { $compass ->
   *[n] le nord
    [ne] le nord-est
    [e] l’est
    [se] le sud-est
    [s] le sud
    [sw] le sud-ouest
    [w] l’ouest
    [nw] le nord-ouest
}{ $on }
arrive = vous arrivez{ $on }
arrive-via = vous arrivez à l’étape { $via }{ $on }
continue-on = continuez{ $on }
continue-onto = continuez{ $onto }
go-straight = continuez tout droit{ $onto }
bear = tournez légèrement { side }{ $onto }
turn = tournez { side }{ $onto }
turn-sharp = tournez franchement { side }{ $onto }
turn-at-end = au bout de la rue, tournez { side }{ $onto }
u-turn = faites demi-tour{ $on }
sidestep = { $side ->
    [left] prenez à gauche, puis à droite{ $onto }
   *[right] prenez à droite, puis à gauche{ $onto }
}
fork = { $side ->
    [straight] restez au milieu{ $onto }
   *[other] serrez { side }{ $onto }
}
merge = insérez-vous { side }{ $onto }
on-ramp = prenez la bretelle { on-side }{ $onto }
off-ramp = prenez la sortie { on-side }{ $onto }
off-ramp-known = prenez la sortie { $junction } { on-side }{ $onto }
ring-through = au { ring }, prenez la { nth } sortie{ $onto }
ring-through-on-foot = au { ring }, allez { side } et prenez la { nth } sortie{ $onto }
ring-enter = entrez dans le { ring }
ring-enter-on-foot = au { ring }, allez { side }
ring-leave = quittez le { ring } par la { nth } sortie{ $onto }
take-stairs = { $slope ->
    [up] montez par
    [down] descendez par
   *[unknown] prenez
} { $stairs ->
    [escalator] l’escalier mécanique
   *[steps] l’escalier
}
take-stairs-then = { take-stairs }, puis continuez{ $on }
take-ferry = prenez le ferry{ $line }
take-train = prenez la navette ferroviaire{ $line }

leave-ferry = quittez le ferry, puis { $action }
leave-train = quittez le train, puis { $action }
push = { $action }, vélo à la main
push-briefly = { $action }, vélo à la main sur les premiers mètres
ride = { $action }, et remontez en selle
wait = { $action }, après environ { $wait } d’attente
bridge = { $action }, puis traversez { $bridge }
bridge-unnamed = { $action }, puis traversez le pont
stairs = { $action }, puis { take-stairs }
along = { $action }, par un { $ground ->
    [mountain] sentier de montagne
    [track] chemin
   *[path] sentier
}
lift = prenez l’ascenseur, puis { $action }
lift-to = prenez l’ascenseur jusqu’au niveau { $level }, puis { $action }
at-junction = au carrefour { $junction }, { $action }
signed-name = { $action }, en suivant l’itinéraire { $route }
signed-number = { $action }, en suivant l’itinéraire { $route }
lanes = { $action }, par { $count ->
    [one] la voie
   *[other] les { $count } voies
} { $lanes ->
    [left] de gauche
    [right] de droite
   *[middle] du milieu
}
goal-side = { $action } ; la destination est { on-side }
via-side = { $action } ; elle est { on-side }

sheet-arrive = Arrivée
sheet-depart = Départ
sheet-stop = Arrêt
sheet-window = Créneau
sheet-handling = Livrer, enlever
sheet-load = À bord
sheet-travel = Trajet
sheet-left-out = Non planifié
sheet-driving = Conduite
sheet-waiting = Attente
sheet-resting = Pause
sheet-start = Début
sheet-end = Fin
sheet-break = Pause, { $length }
sheet-wait = attente de { $length }
sheet-stops = arrêts : { $served }
sheet-idle = Non utilisés : { $vehicles }
sheet-totals = Arrêts : { $served }. Non planifiés : { $left }. Véhicules : { $vehicles }. { $distance }, { $duration } de conduite

decimal-mark = ,
metres = { $figure } m
kilometres = { $figure } km
feet = { $figure } ft
miles = { $figure } mi
seconds = { $seconds } s
minutes = { $minutes } min
hours = { $hours } h { $minutes } min

by = { $profile ->
    [car] en voiture
    [bike] à vélo
    [foot] à pied
    [truck] en camion
    [wheelchair] en fauteuil roulant
    [racing] à vélo de route
    [gravel] en gravel
    [mtb] à VTT
    [hike] de randonnée
   *[other] avec le profil { $profile }
}
headline = { $distance }, { $duration } { by }
role = { $role ->
    [start] départ
    [via] étape
    [goal] arrivée
    [time] heure
    [climb] relief
    [ferry] ferry
    [toll] péage
    [surface] sol
    [kinds] types
    [signed] balisé
   *[roads] voies
}
stop = { $place } sur { $road }, à { $away } du lieu indiqué
stop-unnamed = { $place } sur une voie sans nom, à { $away } du lieu indiqué
travel = Parcourez { $distance } ({ $duration })
climb = { $up } de montée, { $down } de descente
times = départ { $depart }, arrivée { $arrive }
traffic-free = sur routes dégagées
traffic-typical = avec le trafic habituel
traffic-learnt = aux vitesses de { $file }
alternative = Variante { $number }
alternative-by = Variante { $number }, par { $road }
credit = Données cartographiques

spoken = { $unit ->
    [kilometres] { $count ->
        [1] un kilomètre
        [one] { $figure } kilomètre
       *[other] { $figure } kilomètres
    }
    [miles] { $count ->
        [1] un mile
        [one] { $figure } mile
       *[other] { $figure } miles
    }
    [feet] { $figure } pieds
   *[metres] { $figure } mètres
}
voice-in = dans { spoken }, { $action }
voice-then = ensuite, { $action }
voice-continue = continuez sur { spoken }
will-arrive = vous arriverez à destination
will-arrive-via = vous arriverez à l’étape { $via }
arrived = vous êtes à destination
arrived-via = vous êtes à l’étape { $via }
exit-word = Sortie
